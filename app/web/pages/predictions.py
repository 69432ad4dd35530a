"""The page for a file of predictions. The browser keeps the file and sends it with each choice."""

import gzip
import io
from collections.abc import Collection
from importlib.resources import files
from typing import IO, TYPE_CHECKING, cast

from ...explain.language import message
from ...exports.python_code import chosen_options
from ...options.cases import Text
from ...options.fields import WholeField
from ...options.files import REPEATED_FIELDS, FileOptions
from ...problem import Problem
from ..form import Entry, Typed
from ..page import Page, PageState
from .file_entry import as_options

if TYPE_CHECKING:
    from ...reading.files.reader import FileEvaluation
    from .file_choices import FileChoices, FileReading
    from .file_results import FileResults, Preview
    from .findings import Findings

_SAMPLE = files(__name__.partition(".")[0]) / "data" / "breast_cancer_predictions.csv"


class PredictionsState(FileOptions, PageState):
    keeps_spare_settings = True

    sample: bool = False
    focus: Text = ""
    """The model whose result is worked out."""
    dataset_focus: WholeField = 0
    """The place of the data set whose own result is shown."""
    stop: WholeField = 0
    """Where the slider has been moved to."""


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    """The page may gzip a file for the upload, but its fingerprint is the original's."""
    file.seek(0)
    return cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))


class Predictions(Page[PredictionsState]):
    path, template, model = "/predictions", "predictions", PredictionsState
    name = message("Start from a file of predictions")
    live = takes_uploads = True
    linkable, stylesheet = False, "file.css"
    repeated_fields = (*REPEATED_FIELDS, "role", "packed")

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
        self.reading: FileReading | None = None
        self.results: FileResults | None = None
        self.preview: Preview | None = None
        self.questions = [x.at(name) for name, x in self.form.problems.items()]
        if "findings" in self.form.typed and self.visit.htmx:
            self._show_again()
        elif source := self._source():
            self._read(source)
        elif self.visit.posted:
            self.questions.append(Problem("no_file", "file"))

    def _show(self, findings: Findings) -> FileResults:
        from .file_results import FileResults  # polars is slow to load

        state = self.state
        self.results = FileResults(
            findings, state.focus, state.dataset_focus, self.formatter, self.visit
        )
        self.formatter = self.results.formatter
        return self.results

    def _show_again(self) -> None:
        """Another model, data set or threshold, without the file."""
        from .findings import Findings  # polars is slow to load

        findings = Findings.unpacked(self.form.typed["findings"], self.visit.settings)
        results = self._show(findings)
        if "stop" in self.form.typed and (scores := results.model.scores):
            threshold = scores.cuts[min(self.state.stop, len(scores.cuts) - 1)].threshold
            if moved := findings.at_threshold(threshold):
                self._show(moved)
            elif preview := results.preview(threshold):
                self.preview = preview
            else:
                raise Problem("no_file", "file")

    def _read(self, source: IO[bytes]) -> None:
        # polars is slow to load.
        from ...reading.files.planning import Draft
        from ...reading.files.reader import evaluate_file
        from .file_choices import FileChoices, FileReading

        draft, truth = Draft(checks_named_scores=True), self.visit.uploads.get("truth_file")
        found = None
        try:
            found = evaluate_file(
                source,
                self.state,
                self.visit.settings,
                truth_file=truth.file if truth else None,
                draft=draft,
                curves=True,
            )
        except Problem as problem:
            self.questions += problem.each
        if self.is_confirming:  # a result would answer something other than what was typed
            found = None
        self.questions += [found.question] if found and found.question else []
        self.choices = FileChoices(draft, self.form, self.questions, found)
        if found:
            self.reading = FileReading(found, self.formatter)
            self._show(self._findings(found, source, self.choices))

    def _findings(self, found: FileEvaluation, source: IO[bytes], choices: FileChoices) -> Findings:
        """With the same choices, the library proposes the rest as the page did."""
        from ...reading.files.reader import fingerprint
        from .findings import Findings

        name = _SAMPLE.name if self.state.sample else self.file_name or "pasted.txt"
        opened = {"file": (name, source)}
        if truth := self.visit.uploads.get("truth_file"):
            opened["truth_file"] = truth.filename or "", truth.file
        packed = self.form.typed.get("packed", ())
        files = [
            (name, fingerprint(_unpacked(file) if field in packed else file))
            for field, (name, file) in opened.items()
        ]
        in_force = choices.settings_in_force() if self.state.settings_for else {}
        options = chosen_options(self.state.model_copy(update=in_force), FileOptions)
        if not self.state.predicted:
            del options["with_scores"]
        second = {"truth_file": files[1][0]} if truth else {}
        return Findings.of(found, self.formatter, files, self.state.sample, second | options)

    @property
    def partial(self) -> str:
        if "findings" not in self.form.typed:
            return super().partial
        return "file/preview.html" if self.preview else "file/outcomes.html"

    def controls(self) -> Collection[str]:
        return self.choices.drawn if self.choices else ()

    @property
    def status(self) -> int:
        return 422 if self.questions else 200

    @property
    def is_current(self) -> bool:
        return self.results is not None

    @property
    def too_large(self) -> str:
        return self.form.explain(Problem("body_too_large", limit=self.visit.settings.max_upload_mb))
