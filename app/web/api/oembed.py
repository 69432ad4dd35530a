"""oEmbed (oembed.com), for this site's own addresses. Nothing is fetched."""

from typing import Annotated
from urllib.parse import urlsplit
from xml.etree import ElementTree

from fastapi import APIRouter, Query, Request
from starlette.datastructures import QueryParams
from starlette.responses import JSONResponse, Response

from ...exports import snippets
from ...exports.replies import OEmbed
from ...problem import Problem
from ..embedding import Embedding
from ..guard import RefusedRequest
from ..links import embed_path
from ..pages import PAGES
from ..routing import VARY, open_page
from ..visit import Visit
from .replying import declared

router = APIRouter()
_EMBEDDABLE = {
    path.rstrip("/"): (page, path != page.path)
    for page in PAGES
    if page.embed_height
    for path in (page.path, embed_path(page.path))
}


@router.get(
    "/oembed", **declared("Embed code for one of this site's addresses", OEmbed, (404, 422, 501))
)
async def oembed(
    request: Request,
    url: Annotated[str, Query(description="Address of the calculator, a lesson or practice.")],
    maxwidth: Annotated[int | None, Query(ge=1)] = None,
    maxheight: Annotated[int | None, Query(ge=1)] = None,
    format: Annotated[str, Query(description="`json` or `xml`.")] = "json",
) -> Response:
    if format not in ("json", "xml"):
        raise RefusedRequest(501, Problem("not_a_choice", "format", choices="json, xml"))
    not_ours = RefusedRequest(404, Problem("not_found", "url"))
    root = urlsplit(Visit(request).root)
    try:
        asked = urlsplit(url)
    except ValueError:
        raise not_ours from None
    ours = asked.scheme in ("http", "https") and asked.netloc.lower() == root.netloc.lower()
    path = asked.path.rstrip("/")
    if not ours or not path.startswith(root.path) or path[len(root.path) :] not in _EMBEDDABLE:
        raise not_ours
    kind, request.scope["framed"] = _EMBEDDABLE[path[len(root.path) :]]
    page = open_page(kind, request, QueryParams(asked.query))
    if page.form.problems:
        raise not_ours
    width = min(snippets.DEFAULT_WIDTH, maxwidth or snippets.DEFAULT_WIDTH)
    height = min(page.embed_height, maxheight or page.embed_height)
    embed = {
        "version": "1.0",
        "type": "rich",
        "title": page.title,
        "provider_name": "MCC Calculator",
        "provider_url": page.visit.root + "/",
        "html": snippets.with_fallback(page.links.public(), page.title)
        + snippets.iframe(Embedding(page).url(), page.title, height, width),
        "width": width,
        "height": height,
    }
    if format == "json":
        return JSONResponse(embed, headers=VARY)
    document = ElementTree.Element("oembed")
    for name, value in embed.items():
        ElementTree.SubElement(document, name).text = str(value)
    xml = ElementTree.tostring(document, "utf-8", xml_declaration=True)
    return Response(xml, headers=VARY, media_type="text/xml")
