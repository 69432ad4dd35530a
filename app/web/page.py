"""What all pages share: state in the URL, panels, downloads and embedding."""

import json
from base64 import b64encode
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel
from starlette.datastructures import UploadFile

from ..charts.canvas import Chart
from ..explain.language import message
from ..explain.numbers import DEFAULT_DIGITS
from ..explain.report import Report
from ..explain.voice import Voice
from ..exports import documents, snippets, spreadsheet
from ..exports.payloads import Json
from ..reading.problem import Problem
from .fields import Digits
from .form import Form, Typed
from .rendering import render, standalone_svg
from .visit import Params, Visit

MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "json": "application/json",
    "csv": "text/csv",
    "tex": "text/x-tex",
    "md": "text/markdown",
}
Files = dict[str, Callable[[], str]]


class PageState(BaseModel):
    digits: Digits = DEFAULT_DIGITS
    show: str = ""
    present: bool = False


S = TypeVar("S", bound=PageState)


class Page(Generic[S]):
    """Reads a query or a form, and is then what the page's templates draw."""

    path: str
    template: ClassVar[str]
    model: type[S]
    name: str = message("MCC Calculator")
    live: ClassVar[bool] = False
    """Whether it has a form, and a partial to answer it with."""
    action: ClassVar[str] = ""
    """Where that form posts, if not to `path`."""
    takes_uploads: ClassVar[bool] = False
    embed_height: ClassVar[int] = 0
    """Above zero for a page that may be framed."""
    panels: ClassVar[tuple[str, ...]] = ()
    open_at_first: tuple[str, ...] = ()
    repeated_fields: ClassVar[tuple[str, ...]] = ()
    linkable = True
    """False when the result is too large for a URL."""

    def __init__(self, visit: Visit, typed: Typed, upload: UploadFile | None = None) -> None:
        self.visit, self.lang, self.upload = visit, visit.lang, upload
        self.posted = visit.request.method == "POST"
        self.filled: list[str] = []
        """Fields that this reply overwrites in the browser."""
        self.problems: dict[str, Problem] = {}
        """What `prepare` finds wrong, before there is a form to hold it."""
        listed = typed.get("show", "").replace(" ", "").split(",")
        self.open = {*listed} if any(listed) else {*self.open_at_first}
        if "toggle" in typed:
            self.open ^= {typed["toggle"]}
        required = self.prepare(typed)
        typed["show"] = self.show_param(self.open, self.open_at_first) or ""
        self.form = Form(self.model, typed, self.lang, required)
        self.form.problems |= self.problems
        self.state = self.form.state
        self.voice = Voice(self.lang, self.state.digits)
        self.build()

    def prepare(self, typed: Typed) -> tuple[str, ...]:
        """Applies defaults and buttons to what was typed. Returns the fields that are required."""
        return ()

    def build(self) -> None:
        """Computes whatever the state allows."""

    def files(self) -> Files:
        return {}

    @property
    def title(self) -> str:
        return self.lang.say(self.name)

    @property
    def description(self) -> str:
        return self.lang.say(
            "Calculate the Matthews correlation coefficient, with its confidence interval and "
            "every step explained."
        )

    @property
    def status(self) -> int:
        return 422 if self.form.problems else 200

    @property
    def presenting(self) -> bool:
        return self.state.present and bool(self.embed_height)

    def render(self, partial: bool) -> str:
        if partial:
            return render(f"partials/{self.template}.html", self.lang, page=self)
        just_its_form = self.live and not self.takes_uploads
        return render(
            f"pages/{'live' if just_its_form else self.template}.html", self.lang, page=self
        )

    def show_param(self, panels: set[str], default: tuple[str, ...]) -> str | None:
        known = tuple(panel for panel in self.panels if panel in panels)
        return None if known == default else ",".join(known) or "none"

    @classmethod
    def embed_path(cls) -> str:
        return "/embed" + cls.path.rstrip("/")

    def link(self, params: Params | None = None, /, **changes: str | None) -> str:
        """This page with other state; with its own state unless `params` is given."""
        path = self.embed_path() if self.visit.framed else self.path
        return self.visit.url(path, {**(self.form.params if params is None else params), **changes})

    @property
    def post_url(self) -> str:
        return self.visit.prefix + (
            self.embed_path() if self.visit.framed else self.action or self.path
        )

    def shared_params(self) -> Params:
        """The state that is worth passing on to someone else."""
        panels = self.show_param(self.open - {"export", "embed"}, self.open_at_first)
        return {**self.form.params, "show": panels}

    def public_url(self, **changes: str | None) -> str:
        return self.visit.url(self.path, {**self.shared_params(), **changes}, absolute=True)

    def embed_params(self) -> Params:
        return {**self.shared_params(), "lang": self.lang.code}

    def embed_url(self, absolute: bool = True) -> str:
        return self.visit.url(self.embed_path(), self.embed_params(), absolute=absolute)

    def embed_snippets(self) -> dict[str, str]:
        url, height, title = self.embed_url(), self.embed_height, self.lang.say(self.name)
        script = f"{self.visit.root}/static/embed.js"
        return {
            "iframe": snippets.iframe(url, title, height),
            "resizing": snippets.resizing_iframe(url, title, height, script),
            "jupyter": snippets.jupyter(url, height),
        }

    def file_url(self, name: str, absolute: bool = False) -> str:
        if self.linkable:
            params = {**self.form.params, "show": None, "lang": self.lang.code}
            return self.visit.url(
                f"{self.path.rstrip('/')}/files/{name}", params, absolute=absolute
            )
        content = b64encode(self.files()[name]().encode()).decode()
        return f"data:{MEDIA_TYPES[name.rpartition('.')[2]]};base64,{content}"

    def svg_file(self, draw: Callable[[], Chart | None]) -> Callable[[], str]:
        return lambda: (
            standalone_svg(chart, self.lang, self.visit.theme) if (chart := draw()) else ""
        )


def json_file(payload: Callable[[], Json]) -> Callable[[], str]:
    return lambda: json.dumps(payload(), ensure_ascii=False, indent=2) + "\n"


def report_files(report: Report, payload: Callable[[], Json]) -> Files:
    return {
        "metrics.json": json_file(payload),
        "metrics.csv": lambda: spreadsheet.metrics_csv(report),
        "steps.tex": lambda: documents.latex(report),
        "steps.md": lambda: documents.markdown(report),
    }


class PlainPage(Page[PageState]):
    model = PageState
