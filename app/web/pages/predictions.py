"""The page for a file of predictions. The browser keeps the file and sends it with each choice."""

import io
from collections.abc import Collection
from importlib.resources import files
from typing import IO, TYPE_CHECKING

from ...explain.language import message
from ...exports.python_code import Code, chosen_options, python_call
from ...options.cases import Text
from ...options.fields import WholeField
from ...options.files import REPEATED_FIELDS, FileOptions
from ...problem import Problem
from ..downloads import Files
from ..form import Entry, Typed
from ..page import Page, PageState
from .file_entry import as_options

if TYPE_CHECKING:
    from .file_choices import FileChoices
    from .file_results import FileResults

_SAMPLE = files(__name__.partition(".")[0]) / "data" / "breast_cancer_predictions.csv"


class PredictionsState(FileOptions, PageState):
    keeps_spare_settings = True

    sample: bool = False
    focus: Text = ""
    """The model whose result is worked out."""
    dataset_focus: WholeField = 0
    """The place of the data set whose own result is shown."""


class Predictions(Page[PredictionsState]):
    path, template, model = "/predictions", "predictions", PredictionsState
    name = message("Start from a file of predictions")
    live = takes_uploads = True
    linkable, stylesheet = False, "file.css"
    repeated_fields = (*REPEATED_FIELDS, "role")

    def enter(self, typed: Typed) -> Entry:
        typed = as_options(typed, self.file_name) | {"with_scores": "1"}
        if "chosen" in typed:  # a row of the ranking, pressed without scripts
            typed |= {"focus": typed["chosen"]}
        if "chosen_dataset" in typed:
            typed |= {"dataset_focus": typed["chosen_dataset"]}
        if "file" in self.visit.uploads or typed.get("paste", "").strip():
            return Entry(typed | {"sample": ""})
        # Its folds are worth seeing, and no group is ever assumed.
        return Entry({"group": "fold"} | typed if typed.get("sample") else typed)

    @property
    def file_name(self) -> str | None:
        return self.visit.uploads["file"].filename if "file" in self.visit.uploads else None

    @property
    def is_confirming(self) -> bool:
        """The screen stays while its menus are being changed, even once no question is left."""
        return bool(self.questions) or "reviewing" in self.form.typed

    @property
    def sentences(self) -> list[Problem]:
        """One question of each kind: the rest are in the table of labels."""
        return [*{(x.field, x.code): x for x in reversed(self.questions)}.values()][::-1]

    def _source(self) -> IO[bytes] | None:
        if "file" in self.visit.uploads:
            return self.visit.uploads["file"].file
        if self.state.sample:
            return io.BytesIO(_SAMPLE.read_bytes())
        pasted = self.form.typed.get("paste", "")
        return io.BytesIO(pasted.encode()) if pasted.strip() and self.visit.posted else None

    def build(self) -> None:
        self.choices: FileChoices | None = None
        self.results: FileResults | None = None
        self.questions = [x.at(name) for name, x in self.form.problems.items()]
        if source := self._source():
            self._read(source)
        elif self.visit.posted:
            self.questions.append(Problem("no_file", "file"))

    def _read(self, source: IO[bytes]) -> None:
        # polars is slow to load.
        from ...reading.files.planning import Draft
        from ...reading.files.reader import evaluate_file
        from .file_choices import FileChoices
        from .file_results import FileResults

        draft, truth = Draft(checks_named_scores=True), self.visit.uploads.get("truth_file")
        try:
            found = evaluate_file(
                source,
                self.state,
                self.visit.settings,
                truth_file=truth.file if truth else None,
                draft=draft,
                curves=True,
            )
            if not self.is_confirming:  # else it answers something other than what was typed
                self.results = FileResults(
                    found, self.state.focus, self.state.dataset_focus, self.formatter, self.links
                )
                self.formatter = self.results.formatter
                self.questions += [found.question] if found.question else []
        except Problem as problem:
            self.questions += problem.each
        self.choices = FileChoices(draft, self.form, self.questions, self.results)

    def controls(self) -> Collection[str]:
        return self.choices.drawn if self.choices else ()

    def python(self) -> str:
        """With the same choices, the library proposes the rest as the page did."""
        names = {field: file.filename or "" for field, file in self.visit.uploads.items()}
        path = Code("mcc.SAMPLE_FILE") if self.state.sample else names.pop("file", "pasted.txt")
        is_by_name = self.choices and self.state.settings_for
        in_force = self.choices.settings_in_force() if self.choices and is_by_name else {}
        options = names | chosen_options(self.state.model_copy(update=in_force), FileOptions)
        if not self.state.predicted:
            del options["with_scores"]
        return python_call("from_file", self.formatter, options, path)

    @property
    def status(self) -> int:
        return 422 if self.questions else 200

    @property
    def is_current(self) -> bool:
        return self.results is not None

    @property
    def too_large(self) -> str:
        return self.form.explain(Problem("body_too_large", limit=self.visit.settings.max_upload_mb))

    def files(self) -> Files:
        return self.results.files if self.results else {}
