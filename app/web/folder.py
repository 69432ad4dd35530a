"""Addresses in the edition that is a folder of files.

Each language has a folder, and each page is an `index.html`, which every host can serve. The
language is not left as `?lang=`, since that would switch the language of a whole Moodle.
"""

from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from ..explain.language import CODES, nearest_code
from ..exports.addresses import Params, with_query

INDEX = "index.html"
REGIONAL = "locale"
"""The parameter for a tag such as es-MX, which says more than its folder does."""


@dataclass(frozen=True, slots=True)
class Folder:
    root: str
    """Its public address, without a final slash."""
    prefix: str
    """What a link within it starts with."""
    codes: tuple[str, ...] = tuple(CODES)

    def address(self, path: str, params: Params, tag: str) -> str:
        """From the folder's root, of what the server has at `path` in this language."""
        code = nearest_code(tag)
        code = code if code in self.codes else self.codes[0]
        file = path if "/files/" in path else f"{path.rstrip('/')}/{INDEX}"
        regional = tag if tag != code == nearest_code(tag) else None
        return with_query(f"/{code}{file}", {**params, "lang": None, REGIONAL: regional})

    def on_the_server(self, address: str) -> str:
        """The reverse, of a whole address."""
        parts = urlsplit(address)
        within = unquote(parts.path).removeprefix(unquote(urlsplit(self.root).path))
        code, _, path = within.removeprefix("/").partition("/")
        query = parse_qsl(parts.query, keep_blank_values=True)
        tag = dict(query).get("lang") or dict(query).get(REGIONAL) or code
        others = [pair for pair in query if pair[0] not in ("lang", REGIONAL)]
        return f"/{path.removesuffix(INDEX).rstrip('/')}?{urlencode([*others, ('lang', tag)])}"
