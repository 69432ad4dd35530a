"""What a page declares, and the state that one request gives it.

Its addresses are in `links`, its files in `downloads`, its frame in `embedding`, and `rendering`
draws it.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from pydantic import BaseModel

from ..explain.formatter import Formatter
from ..explain.language import message
from ..exports.addresses import Params
from ..exports.paper.contents import Paper
from ..options.fields import Digits
from ..text.numbers import DEFAULT_DIGITS
from .downloads import Copyable, Files, data_url
from .form import Entry, Form, Typed
from .links import Links
from .panels import Panels
from .visit import Visit
from .wording import with_names_for_a_link, with_names_in


class PageState(BaseModel):
    digits: Digits = DEFAULT_DIGITS
    show: str = ""
    present: bool = False
    builtin: bool = False


class Page[S: PageState]:
    path: str
    template: ClassVar[str]
    model: type[S]
    name: str = message("MCC Calculator")
    stylesheet: ClassVar[str] = ""
    """Beside the one that all pages share."""
    script: ClassVar[str] = ""
    live: ClassVar[bool] = False
    """Whether it has a form, and a partial to answer it with."""
    action: ClassVar[str] = ""
    """Where that form posts, if not to `path`."""
    takes_uploads: ClassVar[bool] = False
    searches: ClassVar[bool] = False
    """Whether it may work for a good part of a second."""
    embed_height: ClassVar[int] = 0
    """Above zero for a page that may be framed."""
    panels = Panels((), ())
    panels_in_a_frame: ClassVar[Panels | None] = None
    embedded_panels: ClassVar[frozenset[str]] = frozenset()
    """With `panels_in_a_frame`: those that an embed code may have open."""
    unembedded: tuple[str, ...] = ()
    """State that is the teacher's own, and that an embed code leaves out."""
    repeated_fields: ClassVar[tuple[str, ...]] = ()
    goes_to: str | None = None
    """Another page, that is the place for what was entered."""
    next_to_present = ""
    linkable = True
    """False when the result is too large for a URL."""

    def __init__(self, visit: Visit, typed: Typed) -> None:
        self.visit, self.lang = visit, visit.lang
        if visit.framed and self.panels_in_a_frame:
            self.panels = self.panels_in_a_frame
        self._take(typed)
        # Closing a panel gives up what was refused in it, which could no longer be corrected.
        if "toggle" in typed and (hidden := self.form.problems.keys() - {*self.controls()}):
            self._take({name: text for name, text in typed.items() if name not in hidden})

    def _take(self, typed: Typed) -> None:
        entry = self.enter(typed)
        self.filled = entry.filled
        self.open = self.panels.open(entry.typed.get("show", ""), typed.get("toggle"), entry.opens)
        shown = with_names_in(self.lang, entry.typed) | {"show": self.panels.param(self.open) or ""}
        self.form = Form(self.model, replace(entry, typed=shown), self.lang)
        self.form.params = with_names_for_a_link(self.lang, self.form.params)
        self.state = self.form.state
        self.formatter = Formatter(self.lang, self.state.digits)
        self.build()

    def enter(self, typed: Typed) -> Entry:
        """Applies defaults and the button that was pressed. It changes nothing."""
        return Entry(typed)

    def build(self) -> None:
        """Works out whatever the state allows."""

    def controls(self) -> Collection[str]:
        """The fields that can be seen. The rest of the state rides in hidden ones."""
        return ()

    def files(self) -> Files:
        return {}

    def paper(self) -> Paper:
        """For a page that has a result to export."""
        raise NotImplementedError

    @cached_property
    def to_copy(self) -> Copyable:
        return Copyable.of(self.paper())

    def saved_as(self, name: str) -> str:
        return f"mcc-{name}"

    def file_url(self, name: str) -> str:
        return self.links.file(name) if self.linkable else data_url(name, self.files()[name])

    def shared_params(self) -> Params:
        """The state that is worth passing on to someone else."""
        return {**self.form.params, "show": self.panels.param(self.open - {"export", "embed"})}

    @cached_property
    def links(self) -> Links:
        return Links(self.visit, self.path, self.form.params, self.shared_params())

    @property
    def partial(self) -> str:
        """The template that answers its form."""
        return f"partials/{self.template}.html"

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
    def is_current(self) -> bool:
        """Whether the result answers all that is in the form. Only then may it be taken away."""
        return not self.form.problems

    @property
    def status(self) -> int:
        return 422 if self.form.problems else 200

    @property
    def presenting(self) -> bool:
        return self.state.present and bool(self.embed_height)


class PlainPage(Page[PageState]):
    model = PageState
