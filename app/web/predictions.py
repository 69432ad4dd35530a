"""The page for a file of predictions. The browser keeps the file and sends it with each choice."""

import io
import json
from functools import partial
from importlib.resources import files
from typing import IO, TYPE_CHECKING

from ..charts import intervals
from ..charts.canvas import Chart
from ..explain.language import message
from ..explain.numbers import as_decimal
from ..explain.problems import explain_problem
from ..exports.payloads import Json, cut_json
from ..reading.labels import MAX_NAME_LENGTH
from ..reading.numbers import write_decimal
from ..reading.problem import Problem
from ..stats.counts import CELLS
from ..stats.estimate import IntervalOptions, multiclass_estimate
from .calculator import Calculator
from .compare import PAIRED, Compare
from .file_options import FileOptions
from .form import Typed, count_params
from .multiclass import Multiclass, multiclass_result
from .page import Files, Page, PageState, json_file

if TYPE_CHECKING:
    from ..reading.files.table import Table
    from .file_result import FileResult

_SAMPLE = files(__name__.partition(".")[0]) / "data" / "breast_cancer_predictions.csv"
_SAMPLE_CHOICES = {
    "truth": "diagnosis",
    "predicted": "logistic_regression",
    "positive": "malignant",
    "second": "naive_bayes",
    "group": "fold",
}
_PASSED_ON = ("level", "method", "replicates", "seed", "proportion", "digits")
_CHOSEN_COLUMNS = ("truth", "predicted", "group", "second")


class PredictionsState(FileOptions, PageState):
    sample: bool = False


class Predictions(Page[PredictionsState]):
    path, template, model = "/predictions", "predictions", PredictionsState
    name = message("Start from a file of predictions")
    live = takes_uploads = True
    linkable = False

    def prepare(self, typed: Typed) -> tuple[str, ...]:
        if self.upload or typed.get("paste", "").strip():
            typed["sample"] = ""
        elif typed.get("sample") and not typed.get("truth"):
            typed.update(_SAMPLE_CHOICES)
        return ()

    def _source(self) -> IO[bytes] | None:
        if self.upload:
            return self.upload.file
        if self.state.sample:
            return io.BytesIO(_SAMPLE.read_bytes())
        pasted = self.form.typed.get("paste", "")
        return io.BytesIO(pasted.encode()) if pasted.strip() and self.posted else None

    def build(self) -> None:
        self.table: Table | None = None
        self.result: FileResult | None = None
        self.classes: list[str] = []
        self.charts: dict[str, Chart] = {}
        self.calculator: Calculator | None = None
        self.multiclass: Multiclass | None = None
        self.compare: Compare | None = None
        source = self._source()
        if not source:
            if self.posted:
                self.form.problems["file"] = Problem("no_file")
            return
        from ..reading.files.dataset import PositiveNeeded  # polars is slow to load

        try:
            self._read(source)
        except Problem as problem:
            self.form.problems[problem.field] = problem
            if isinstance(problem, PositiveNeeded):
                self.classes = problem.classes

    def _read(self, source: IO[bytes]) -> None:
        from ..reading.files.guess import with_columns
        from ..reading.files.table import open_table
        from .file_result import FileResult

        limits = self.visit.settings
        self.table = open_table(source, self.state.choices(), limits)
        columns = with_columns(self.table, self.state.choices())
        for name in _CHOSEN_COLUMNS:
            setattr(self.state, name, getattr(columns, name))
        if self.form.problems:
            return
        self.result = result = FileResult(self.table, self.state, limits, self.voice)
        self.voice = result.voice
        if len(result.classes) == 2:
            self.classes = [name for name in result.dataset.classes if name]
            self.state.positive = result.dataset.classes[0]
        self._show_results(result)
        self._draw_scores(result)
        if not result.analysis.matrix:
            raise Problem("which_threshold", "threshold", column=columns.predicted)

    def _show_results(self, result: "FileResult") -> None:
        """Hands the counts to the pages that explain them."""
        matrix, analysis, names = result.analysis.matrix, result.analysis, result.voice
        if not matrix:
            return
        options = {name: self.form.params[name] for name in _PASSED_ON if name in self.form.params}
        tuned = {"tuned": "1"} if result.tuned else {}
        if matrix.size > 2:
            self.multiclass = multiclass_result(self.visit, matrix, result.classes, options)
        else:
            typed = {
                **count_params(matrix.each_against_rest()[0]),
                **options,
                **tuned,
                "view": "result",
            }
            typed |= {"positive": names.positive, "negative": names.negative}
            if result.threshold is not None:
                typed["threshold"] = write_decimal(as_decimal(result.threshold))
                typed["direction"] = self.state.direction
            self.calculator = Calculator(self.visit, typed)
        if analysis.comparison:
            cells = dict(zip(PAIRED, map(str, analysis.comparison.paired or ()), strict=True))
            models = {
                "a": self.state.predicted[:MAX_NAME_LENGTH],
                "b": self.state.second[:MAX_NAME_LENGTH],
                "design": "paired",
            }
            self.compare = Compare(self.visit, {**cells, **models, **options, **tuned})
        if groups := analysis.groups:
            pooled = multiclass_estimate(matrix, IntervalOptions(self.state.level))
            rows = [*groups.estimates.items(), (self.lang.say("Pooled"), pooled)]
            mean = (
                None if groups.mean is None else (self.lang.say("Mean of the groups"), groups.mean)
            )
            self.charts["groups"] = intervals.forest(rows, self.voice, mean)

    def _draw_scores(self, result: "FileResult") -> None:
        from ..charts import curves
        from ..explain.file_reading import describe_scores

        scores = result.analysis.scores
        if not scores:
            return
        self.score_notes = describe_scores(scores, self.lang)
        plot = curves.threshold_plot(scores, result.threshold, self.lang)
        if plot:
            self.charts["threshold"] = plot.chart
        if scores.roc_auc is not None:
            self.charts["roc"] = curves.roc(scores, self.lang)
            self.charts["precision-recall"] = curves.precision_recall(scores, self.lang)
        if scores.calibration:
            self.charts["calibration"] = curves.calibration(scores, self.lang)

        # The slider only looks rows up in this table; nothing is computed in the browser.
        thresholds = [cut.threshold for cut in scores.cuts]
        stops = [
            [
                write_decimal(as_decimal(cut.threshold)),
                self.lang.numbers.exact(cut.threshold),
                round(plot.x(cut.threshold), 1) if plot else 0,
                *(cut.counts.cells[cell] for cell in CELLS),
            ]
            for cut in scores.cuts
        ]
        self.stops, self.last_stop = json.dumps(stops, separators=(",", ":")), len(stops) - 1
        self.stop = (
            len(stops) // 2 if result.threshold is None else thresholds.index(result.threshold)
        )
        self.marked: list[tuple[str, int, Json]] = [
            (
                self.lang.say(name),
                thresholds.index(cut.threshold),
                cut_json(cut.threshold, cut.counts),
            )
            for name, cut in (
                (message("Best MCC"), scores.best),
                (message("Youden"), scores.youden),
            )
            if cut
        ]

    @property
    def too_large(self) -> str:
        limit = self.visit.settings.max_upload_mb
        return explain_problem(Problem("body_too_large", limit=limit), self.lang)

    def files(self) -> Files:
        charts = {
            f"{name}.svg": self.svg_file(partial(self.charts.get, name)) for name in self.charts
        }
        if self.result and self.result.analysis.matrix:
            return {"analysis.json": json_file(self.result.json), **charts}
        return charts
