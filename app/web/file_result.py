"""A file of predictions, read and analysed. Imported on first use: it loads polars and NumPy."""

from dataclasses import replace

from ..explain.file_reading import describe_reading, describe_scores
from ..explain.report import BinaryReport, MulticlassReport
from ..explain.voice import Voice
from ..exports import payloads
from ..reading.choices import Limits
from ..reading.files.dataset import USUAL_THRESHOLD, read_dataset
from ..reading.files.guess import with_columns
from ..reading.files.table import Table
from ..reading.labels import MAX_NAME_LENGTH
from ..reading.problem import Problem
from ..stats.predictions import Scored, analyse
from .file_options import FileOptions


class FileResult:
    def __init__(self, table: Table, options: FileOptions, limits: Limits, voice: Voice) -> None:
        self.choices = choices = with_columns(table, options.choices())
        self.dataset = dataset = read_dataset(table, choices, limits)
        self.analysis = analysis = analyse(dataset.cases, options.level)
        self.classes = [name[:MAX_NAME_LENGTH] for name in dataset.classes]
        self.voice = voice
        if len(self.classes) == 2:
            self.voice = replace(self.voice, positive=self.classes[0], negative=self.classes[1])
        self.reading = describe_reading(table, dataset, choices, self.voice)
        first, scores = dataset.cases.models[0], analysis.scores
        self.threshold = first.threshold if isinstance(first, Scored) else None
        # The usual threshold is not tuned just because it happens to be the best.
        marked = [cut.threshold for cut in (scores.best, scores.youden) if cut] if scores else []
        self.tuned = options.tuned or (
            self.threshold in marked and self.threshold != USUAL_THRESHOLD
        )
        self.options = options.model_copy(update={"tuned": self.tuned})

    def report(self) -> BinaryReport | MulticlassReport:
        matrix = self.analysis.matrix
        if not matrix:
            raise Problem("which_threshold", "threshold", column=self.choices.predicted)
        if matrix.size == 2:
            return self.options.report(matrix.each_against_rest()[0], self.voice)
        return MulticlassReport(matrix, self.classes, self.voice, self.options.level)

    def json(self) -> payloads.Json:
        report, analysis, dataset, choices = (
            self.report(),
            self.analysis,
            self.dataset,
            self.choices,
        )
        if isinstance(report, BinaryReport):
            found = payloads.binary_json(report)
        else:
            found = payloads.multiclass_json(report)
        found["rows"] = {
            "used": dataset.cases.truth.size,
            "dropped": dataset.dropped,
            "first_dropped_lines": dataset.dropped_lines,
        }
        found["reading"] = self.reading
        found["kind"] = "scores" if analysis.scores else "labels"
        if scores := analysis.scores:
            best, youden = (
                cut and payloads.cut_json(cut.threshold, cut.counts)
                for cut in (scores.best, scores.youden)
            )
            found["threshold"] = self.threshold
            found["scores"] = {
                "roc_auc": scores.roc_auc,
                "roc_auc_se": scores.auc_error,
                "roc_auc_interval": payloads.interval_json(scores.auc_interval),
                "average_precision": scores.average_precision,
                "brier": scores.brier,
                "best_mcc": best and best["mcc"],
                "best_threshold": best and best["threshold"],
                "best": best,
                "youden": youden,
                "notes": describe_scores(scores, self.voice.lang),
            }
        if analysis.groups:
            found |= payloads.groups_json(analysis.groups, self.voice)
        if analysis.comparison:
            names = choices.predicted, choices.second
            found["comparison"] = payloads.comparison_json(
                analysis.comparison, self.voice, names, self.tuned
            )
        return found
