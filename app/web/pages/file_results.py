"""What the file page shows of its findings: the data set and model in focus, and their charts."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from ...analysis.results import BinaryResult
from ...charts import cases, curves, intervals
from ...charts.canvas import Chart, signed
from ...charts.datasets import by_dataset
from ...charts.plot import Plot
from ...explain.datasets import DatasetsReport
from ...explain.formatter import Formatter
from ...explain.numbers import as_decimal
from ...explain.report import BinaryReport, MulticlassReport
from ...explain.scores import about_calibration, calibration_figures, seems_reversed
from ...explain.tuning import on_new_cases
from ...exports import addresses, dataset_tables, evaluation_tables
from ...exports.paper import of_studies
from ...exports.paper.contents import Paper
from ...stats.coefficient import float_mcc
from ...stats.metrics import value_of
from ...stats.scores import Cut
from ...text.numbers import write_decimal
from ..downloads import Copyable
from ..visit import Visit
from .findings import Findings


@dataclass(frozen=True, slots=True)
class Preview:
    report: BinaryReport
    """With weights, clusters or runs, its interval does not hold, and it has no scale."""
    charts: dict[str, Chart]


class FileResults:
    def __init__(
        self, found: Findings, focus: str, dataset: int, formatter: Formatter, visit: Visit
    ) -> None:
        self.found, self.visit = found, visit
        self.whole = whole = found.report(formatter)
        self.across = whole if isinstance(whole, DatasetsReport) else None
        if isinstance(whole, DatasetsReport):
            self.dataset_place = min(dataset, len(whole.datasets) - 1)
            self.dataset_name, whole = [*whole.datasets.items()][self.dataset_place]
        self.all, self.evaluation = whole, whole.evaluation
        self.formatter, self.lang = whole.formatter, formatter.lang
        models = self.evaluation.models
        waiting = [model for model in models if not model.result]
        chosen = waiting or [x for x in models if x.name == focus] or self.evaluation.ranked
        self.model, self.is_complete = chosen[0], not waiting
        self.has_ranking = len(models) > 1 and self.is_complete
        self.place = found.models.index(self.model.name)
        self.report = whole.reports.get(self.model.name)
        self.on_new_cases = on_new_cases(self.model, self.formatter)
        self.group_measures = evaluation_tables.group_measures_table(whole, self.model.name)
        if self.across:
            self.datasets_table = dataset_tables.datasets_table(self.across)
            self.tests_table = dataset_tables.tests_table(self.across)
        scores = self.model.scores
        self.seems_reversed = bool(scores and seems_reversed(scores))
        if scores and scores.calibration:
            self.calibration_figures = calibration_figures(scores.calibration, self.formatter)
            self.about_calibration = about_calibration(scores.calibration, self.lang)

    @cached_property
    def charts(self) -> dict[str, Chart]:
        figures = of_studies.overview_figures(self.all, self.model.name)
        figures |= of_studies.model_figures(self.all, self.model)
        charts = {name: figure.chart for name, figure in figures.items()}
        if self.across:
            charts["datasets"] = by_dataset(self.across)
        if self.report:
            charts["scale"] = intervals.scale(self.report)
        if isinstance(self.report, MulticlassReport):
            charts["heat-map"] = signed(cases.heat_map(self.report), self.model.name)
        if self._threshold_plot:
            charts["threshold"] = self._threshold_plot.chart
        return charts

    def other_parts(self) -> list[tuple[str, str]]:
        own = ((part, x.get(self.model.name)) for part, x in self.found.other_parts.items())
        shown = () if self.across else own
        return [
            (part, self.formatter.with_span(x.mcc, x.interval)) for part, x in shown if x and x.n
        ]

    # Thresholds.

    @cached_property
    def _threshold_plot(self) -> Plot | None:
        model, marks_best = self.model, not self.found.validation_part
        if not model.scores:
            return None
        return curves.threshold_plot(
            model.name, model.scores, model.threshold, self.lang, marks_best
        )

    def suggestions(self) -> list[tuple[str, str, Cut]]:
        """Each rule, its name and its pick on these cases. None where they are not for tuning."""
        scores, say = self.model.scores, self.lang.say
        if not scores or self.found.validation_part or self.model.rule:
            return []
        each = ("mcc", say("Best MCC"), scores.best), ("youden", say("Youden"), scores.youden)
        return [(rule, name, cut) for rule, name, cut in each if cut]

    def stops(self) -> str:
        """The slider only looks rows up in this table; nothing is computed in the browser."""
        plot, cuts = self._threshold_plot, self.model.scores.cuts if self.model.scores else []
        rows = [
            [
                self.lang.numbers.for_a_field(write_decimal(as_decimal(cut.threshold))),
                self.lang.numbers.exact(cut.threshold),
                round(plot.x(cut.threshold), 1) if plot else 0,
                self._mcc_at(cut),
            ]
            for cut in cuts
        ]
        return json.dumps(rows, separators=(",", ":"), ensure_ascii=False)

    def _mcc_at(self, cut: Cut) -> str:
        counts = cut.counts
        return self.formatter.number(None if counts.empty_totals else float_mcc(**counts.cells))

    def figures_at(self, cut: Cut) -> list[tuple[str, str]]:
        say, number = self.lang.say, self.formatter.number
        return [
            (say("Threshold"), self.lang.numbers.exact(cut.threshold)),
            ("MCC", self._mcc_at(cut)),
            (say("Sensitivity"), number(value_of("recall", cut.counts))),
            (say("Specificity"), number(value_of("specificity", cut.counts))),
        ]

    def stop_of(self, threshold: float | None) -> int:
        thresholds = [cut.threshold for cut in self.model.scores.cuts] if self.model.scores else []
        return len(thresholds) // 2 if threshold is None else thresholds.index(threshold)

    def preview(self, threshold: float) -> Preview | None:
        """Of the model in focus, at a threshold that its curve has."""
        model = self.model
        cut = model.cut_at(threshold)
        if not cut or not isinstance(model.result, BinaryResult):
            return None
        result = replace(model.result, counts=cut.counts, tuned=True, runs=None)
        report = BinaryReport(result, self.formatter, threshold=(threshold, model.lower))
        models = [
            replace(x, threshold=threshold) if x is model else x for x in self.evaluation.ranked
        ]
        charts = curves.of_models(models, model.name, self.formatter)
        return Preview(
            report, charts if result.design else charts | {"scale": intervals.scale(report)}
        )

    # Exports.

    def link(self, absolute: bool = False) -> str | None:
        """To this model's matrix on its own page, if a link can carry it faithfully."""
        address = addresses.of_report(self.report) if self.report else None
        return self.visit.address(address, absolute)

    def comparison_link(self) -> str | None:
        pairs, level = self.evaluation.differences, self.evaluation.level
        if len(pairs) != 1 or not pairs[0].comparison:
            return None
        names, tuned = (pairs[0].a, pairs[0].b), self.all.has_optimistic_results
        return self.visit.address(addresses.of_comparison(pairs[0].comparison, names, level, tuned))

    @cached_property
    def to_copy(self) -> Copyable:
        results, methods = of_studies.paragraphs(self.whole)
        call = self.found.call
        if self.across:
            call = call.showing("datasets", self.dataset_name)
        if self.has_ranking:
            call = call.showing("models", self.model.name)
        return Copyable(
            {"results": of_studies.results_table(self.whole)},
            results,
            methods.paragraph,
            methods.references,
            call.written(self.formatter),
        )

    def paper(self) -> Paper:
        source = self.found.source(self.formatter)
        return of_studies.of_a_study(self.whole, self.found.models[0], source)
