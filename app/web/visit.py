"""One request's language, theme and addresses."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import UploadFile
from starlette.requests import Request

from ..explain.language import nearest_code, negotiate
from ..exports.addresses import Address, Params, with_query
from ..settings import Settings
from .assets import asset
from .folder import Folder

_LOCAL_SUFFIXES = (".localhost", ".local", ".internal", ".lan")


class Visit:
    def __init__(self, request: Request, lang: object = None, theme: object = None) -> None:
        self.request = request
        self.settings: Settings = request.app.state.settings
        self.folder: Folder | None = request.scope.get("folder")
        self.prefix: str = self.folder.prefix if self.folder else request.scope["root_path"]
        self.framed: bool = request.scope["framed"]
        self.posted = request.method == "POST"
        self.htmx = "hx-request" in request.headers
        requested = lang[:35] if isinstance(lang, str) else ""
        chosen = nearest_code(requested)
        self.lang = negotiate(
            requested if chosen else "", request.headers.get("accept-language", "")[:200]
        )
        self.theme = str(theme) if theme in ("light", "dark") else None
        self.uploads: Mapping[str, UploadFile] = {}
        self._tag = chosen and negotiate(requested, "").tag
        self.preferences = {"lang": None if self.folder else self._tag, "theme": self.theme}
        """What follows the user from page to page."""

    def url(self, path: str, params: Params | None = None, *, absolute: bool = False) -> str:
        """Every address that the site writes. A parameter set to None is left out."""
        own = params or {}
        start, query = self.root if absolute else self.prefix, {**own, **self.preferences, **own}
        if self.folder:
            return start + self.folder.address(path, query, str(query["lang"] or self._tag))
        return with_query(start + path, query)

    def action(self, path: str) -> str:
        """For a form, whose own fields carry the preferences."""
        return self.url(path, dict.fromkeys(self.preferences))

    def address(self, address: Address | None, absolute: bool = False) -> str | None:
        return address and self.url(*address, absolute=absolute)

    def static(self, name: str) -> str:
        return f"{self.prefix}/static/{name}?v={asset(name).version}"

    @property
    def root(self) -> str:
        """The site's public address, without a final slash."""
        if self.folder:
            return self.folder.root
        if self.settings.public_url:
            return self.settings.public_url.rstrip("/")
        url = self.request.url
        return f"{url.scheme}://{url.netloc}{self.prefix}"

    @property
    def is_local(self) -> bool:
        """Whether links would fail on anyone else's network."""
        host = urlsplit(self.root).hostname or ""
        try:
            return not ip_address(host).is_global
        except ValueError:
            return "." not in host or host.endswith(_LOCAL_SUFFIXES)
