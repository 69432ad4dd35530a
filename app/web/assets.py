"""Static files, compressed once and served from memory."""

import gzip
import re
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ..exports.templating import static_file

HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.2/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-6NzMyCdh08UZ4b4M17SJJKQLdDijx4z2IqqKLKD0Q/PzCFQLpFuk3konY0WgqbTy"

_SCRIPTS = (
    "live",
    "frame",
    "present",
    "upload",
    "packing",
    "reference",
    "embed",
    "offline",
    "vendor/htmx.min",
)
_SOURCES = {
    "site.css": [f"{name}.css" for name in ("theme", "page", "input", "result", "chart", "modes")],
    **{
        name: [name]
        for name in (
            "icon.svg",
            "file.css",
            "lesson.css",
            "vendor/math.woff2",
            *(f"{x}.js" for x in _SCRIPTS),
        )
    },
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "woff2": "font/woff2"}


@dataclass(frozen=True, slots=True)
class Asset:
    plain: bytes
    gzipped: bytes
    version: str


def served_style(style: str) -> str:
    """Without comments, and with the dark theme also for browsers that prefer it."""
    automatic = "@media screen and (prefers-color-scheme: dark) { :root:not([data-theme]) {"
    both = re.sub(
        r"@media screen \{ :root\[data-theme=dark\] \{([^}]*\} \})", rf"\g<0>{automatic}\1", style
    )
    return re.sub(r"(?s)/\*.*?\*/\n?|(?<=[{;,]) |(?<=\n) +| (?=[{}])", "", both)


@cache
def asset(name: str) -> Asset:
    plain = b"".join(map(static_file, _SOURCES[name]))
    if name.endswith(".css"):
        plain = served_style(plain.decode()).encode()
    elif name.endswith(".js") and "vendor" not in name:
        plain = re.sub(rb"(?m)^ *(//.*\n)?", b"", plain)
    return Asset(plain, gzip.compress(plain, mtime=0), sha256(plain).hexdigest()[:8])


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _SOURCES:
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
