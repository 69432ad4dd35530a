"""The static files as they are sent: joined, and without comments or indentation."""

import re
from functools import cache

from .templating import static_file

_SCRIPTS = ("live", "frame", "present", "upload", "packing", "reference", "embed", "picture")
_OF_THE_FOLDER = ("folder.css", "folder.js", "entry.js", "python.js")
SOURCES = {
    "site.css": [f"{name}.css" for name in ("theme", "page", "input", "result", "chart", "modes")],
    "offline.js": ["picture.js", "offline.js"],
    "course.js": ["picture.js", "offline.js", "progress.js", "course.js"],
    **{
        name: [name]
        for name in (
            "icon.svg",
            "file.css",
            "lesson.css",
            *_OF_THE_FOLDER,
            "vendor/math.woff2",
            "vendor/htmx.min.js",
            *(f"{x}.js" for x in _SCRIPTS),
        )
    },
}


def _served_style(style: str) -> str:
    """Without comments, and with the dark theme also for browsers that prefer it."""
    automatic = "@media screen and (prefers-color-scheme: dark) { :root:not([data-theme]) {"
    both = re.sub(
        r"@media screen \{ :root\[data-theme=dark\] \{([^}]*\} \})", rf"\g<0>{automatic}\1", style
    )
    return re.sub(r"(?s)/\*.*?\*/\n?|(?<=[{;,]) |(?<=\n) +| (?=[{}])", "", both)


@cache
def bundle(name: str) -> bytes:
    plain = b"".join(map(static_file, SOURCES[name]))
    if name.endswith(".css"):
        return _served_style(plain.decode()).encode()
    if name.endswith(".js") and "vendor" not in name:
        return re.sub(rb"(?m)^ *(//.*\n)?", b"", plain)
    return plain
