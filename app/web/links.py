"""The addresses of one page in one state."""

from dataclasses import dataclass

from ..analysis.results import BinaryResult
from ..explain.formatter import Formatter
from ..exports.addresses import Params, of_counts
from .visit import Visit


def embed_path(path: str) -> str:
    return "/embed" + path.rstrip("/")


def is_embed_path(path: str) -> bool:
    return f"{path}/".startswith("/embed/")


def file_path(path: str, name: str) -> str:
    return f"{path.rstrip('/')}/files/{name}"


@dataclass(frozen=True, slots=True)
class Links:
    visit: Visit
    path: str
    state: Params
    shared: Params

    def to(self, params: Params | None = None, /, **changes: str | None) -> str:
        """This page with other state; with its own state unless `params` is given."""
        path = embed_path(self.path) if self.visit.framed else self.path
        return self.visit.url(path, {**(self.state if params is None else params), **changes})

    def post(self, action: str) -> str:
        path = embed_path(self.path) if self.visit.framed else action or self.path
        return self.visit.action(path)

    def public(self, **changes: str | None) -> str:
        return self.visit.url(self.path, {**self.shared, **changes}, absolute=True)

    def calculator(self, result: BinaryResult, formatter: Formatter) -> str | None:
        return self.visit.address(of_counts(result, formatter))

    def file(self, name: str, absolute: bool = False) -> str:
        params = {**self.state, "show": None, "lang": self.visit.lang.tag}
        return self.visit.url(file_path(self.path, name), params, absolute=absolute)
