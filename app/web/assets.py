"""Static files, compressed once and served from memory."""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ..exports.bundles import SOURCES, bundle

HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.2/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-6NzMyCdh08UZ4b4M17SJJKQLdDijx4z2IqqKLKD0Q/PzCFQLpFuk3konY0WgqbTy"

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "woff2": "font/woff2"}


@dataclass(frozen=True, slots=True)
class Asset:
    plain: bytes
    gzipped: bytes
    version: str


@cache
def asset(name: str) -> Asset:
    plain = bundle(name)
    return Asset(plain, gzip.compress(plain, mtime=0), sha256(plain).hexdigest()[:8])


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in SOURCES:
        raise HTTPException(404)
    found = asset(name)
    versioned = request.query_params.get("v") == found.version
    headers = {
        "Cache-Control": "max-age=31536000, immutable" if versioned else "max-age=86400",
        "Access-Control-Allow-Origin": "*",
        "Vary": "Accept-Encoding",
    }
    body = found.plain
    if "gzip" in request.headers.get("accept-encoding", "") and len(found.gzipped) < len(body):
        body, headers["Content-Encoding"] = found.gzipped, "gzip"
    return Response(body, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])
