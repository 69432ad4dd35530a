"""What the file page shows of an evaluation: the model in focus, its charts and the downloads."""

import json
from functools import cached_property, partial

from ...charts import cases, curves, intervals
from ...charts.canvas import Chart
from ...charts.datasets import by_dataset
from ...charts.plot import Plot
from ...explain.datasets import DatasetsReport, report_of
from ...explain.file_reading import account_lines, describe_reading, warnings
from ...explain.formatter import Formatter
from ...explain.numbers import as_decimal
from ...explain.report import MulticlassReport
from ...explain.scores import about_calibration, calibration_figures, seems_reversed
from ...explain.tuning import on_new_cases
from ...exports import addresses, dataset_tables, evaluation_tables, payloads, tables
from ...exports.documents import evaluation_paragraph
from ...exports.file_json import file_json
from ...exports.paper_table import PaperTable
from ...reading.files.propose.parts import validation_parts
from ...reading.files.reader import FileEvaluation
from ...stats.coefficient import float_mcc
from ...stats.metrics import value_of
from ...stats.scores import Cut
from ...text.numbers import write_decimal
from ..downloads import Files, json_file, report_files, svg_file
from ..links import Links


class FileResults:
    def __init__(
        self, found: FileEvaluation, focus: str, dataset: int, formatter: Formatter, links: Links
    ) -> None:
        self.found, self.links = found, links
        self.whole = whole = report_of(found.evaluation, formatter)
        self.across = whole if isinstance(whole, DatasetsReport) else None
        if isinstance(whole, DatasetsReport):
            self.dataset_place = min(dataset, len(whole.datasets) - 1)
            whole = [*whole.datasets.values()][self.dataset_place]
        self.all, self.evaluation = whole, whole.evaluation
        self.formatter, self.lang = self.all.formatter, formatter.lang
        models = self.evaluation.models
        waiting = [model for model in models if not model.result]
        self.is_complete = not waiting
        self.model = (waiting or [x for x in models if x.name == focus] or self.evaluation.ranked)[
            0
        ]
        self.place = [model.name for model in found.plan.models].index(self.model.name)
        self.report = self.all.reports.get(self.model.name)
        self.warnings = warnings(found, self.whole)
        self.reading = describe_reading(found, self.whole)
        self.account = account_lines(found.account, self.lang)
        self.on_new_cases = on_new_cases(self.model, self.formatter)
        self.validation_part = found.plan.tuning_part or next(
            iter(validation_parts([*found.other_parts])), None
        )
        self.group_measures = evaluation_tables.group_measures_table(self.all, self.model.name)
        if self.across:
            self.datasets_table = dataset_tables.datasets_table(self.across)
            self.tests_table = dataset_tables.tests_table(self.across)
        scores = self.model.scores
        self.seems_reversed = bool(scores and seems_reversed(scores))
        if scores and scores.calibration:
            self.calibration_figures = calibration_figures(scores.calibration, self.formatter)
            self.about_calibration = about_calibration(scores.calibration, self.lang)

    def suggestions(self) -> list[tuple[str, str, Cut]]:
        """Each rule, its name and its pick on these cases. None where they are not for tuning."""
        scores, say = self.model.scores, self.lang.say
        if not scores or self.validation_part or self.model.rule:
            return []
        each = ("mcc", say("Best MCC"), scores.best), ("youden", say("Youden"), scores.youden)
        return [(rule, name, cut) for rule, name, cut in each if cut]

    @cached_property
    def _threshold_plot(self) -> Plot | None:
        model, marks_best = self.model, not self.validation_part
        if not model.scores:
            return None
        return curves.threshold_plot(
            model.name, model.scores, model.threshold, self.lang, marks_best
        )

    @cached_property
    def charts(self) -> dict[str, Chart]:
        model, report, formatter, level = (
            self.model,
            self.report,
            self.formatter,
            self.evaluation.level,
        )
        scored = {
            x.name: x.scores
            for x in (model, *self.evaluation.ranked)
            if x.scores and x.scores.roc_auc is not None
        }
        charts = {"datasets": by_dataset(self.across)} if self.across else {}
        if len(self.evaluation.models) > 1 and self.is_complete:
            charts["models"] = intervals.of_models(self.all)
        if report:
            charts["scale"] = intervals.scale(report)
        if isinstance(report, MulticlassReport):
            charts["heat-map"] = cases.heat_map(report)
        if scored:
            charts |= {
                "roc": curves.roc(scored, formatter),
                "precision-recall": curves.precision_recall(scored, formatter),
            }
        if model.scores and model.scores.calibration:
            charts["calibration"] = curves.calibration(
                model.name, model.scores.calibration, self.lang
            )
        if self._threshold_plot:
            charts["threshold"] = self._threshold_plot.chart
        if report and (groups := model.groups):
            rows = [(self.all.group_name(name), x) for name, x in groups.estimates.items()]
            charts["groups"] = intervals.forest(
                [*rows, (self.lang.say("Pooled"), report.estimate)], formatter, level
            )
        return charts

    def other_parts(self) -> list[tuple[str, str]]:
        name, parts = self.model.name, self.found.other_parts.items()
        own = ((part, x.reported(name)) for part, x in parts if name in (m.name for m in x.models))
        shown = () if self.across else own
        return [(part, self.formatter.with_span(x.mcc, x.interval)) for part, x in shown if x.n]

    def stops(self) -> str:
        """The slider only looks rows up in this table; nothing is computed in the browser."""
        plot, cuts = self._threshold_plot, self.model.scores.cuts if self.model.scores else []
        rows = [
            [
                self.written(cut),
                self.lang.numbers.exact(cut.threshold),
                round(plot.x(cut.threshold), 1) if plot else 0,
                self.cut_mcc(cut),
            ]
            for cut in cuts
        ]
        return json.dumps(rows, separators=(",", ":"), ensure_ascii=False)

    def written(self, cut: Cut) -> str:
        return self.lang.numbers.for_a_field(write_decimal(as_decimal(cut.threshold)))

    def cut_mcc(self, cut: Cut) -> str:
        counts = cut.counts
        return self.formatter.number(None if counts.empty_totals else float_mcc(**counts.cells))

    def figures_at(self, cut: Cut) -> list[tuple[str, str]]:
        say, number = self.lang.say, self.formatter.number
        return [
            (say("Threshold"), self.lang.numbers.exact(cut.threshold)),
            ("MCC", self.cut_mcc(cut)),
            (say("Sensitivity"), number(value_of("recall", cut.counts))),
            (say("Specificity"), number(value_of("specificity", cut.counts))),
        ]

    def stop_of(self, threshold: float | None) -> int:
        thresholds = [cut.threshold for cut in self.model.scores.cuts] if self.model.scores else []
        return len(thresholds) // 2 if threshold is None else thresholds.index(threshold)

    def link(self, absolute: bool = False) -> str | None:
        """To this model's matrix on its own page, if a link can carry it faithfully."""
        address = addresses.of_report(self.report) if self.report else None
        return self.links.visit.address(address, absolute)

    def comparison_link(self) -> str | None:
        pairs, level = self.evaluation.differences, self.evaluation.level
        if len(pairs) != 1 or not pairs[0].comparison:
            return None
        tuned = any(report.tuned for report in self.all.reports.values())
        names = pairs[0].a, pairs[0].b
        return self.links.visit.address(
            addresses.of_comparison(pairs[0].comparison, names, level, tuned)
        )

    @cached_property
    def tables(self) -> dict[str, PaperTable]:
        if not self.report or not self.is_complete:
            return {}
        many = evaluation_tables.models_table(self.all) if len(self.evaluation.models) > 1 else None
        by_group = evaluation_tables.groups_table(self.all)
        return tables.paper_tables(self.report, many) | ({"groups": by_group} if by_group else {})

    def paragraph(self) -> str:
        return evaluation_paragraph(self.all, self.model.name)

    @cached_property
    def files(self) -> Files:
        visit, report = self.links.visit, self.report
        drawn = {f"{x}.svg": svg_file(partial(self.charts.get, x), visit) for x in self.charts}
        if not report or not self.is_complete:
            return drawn
        own = report_files(report, lambda: payloads.report_json(report), self.tables)
        del own["metrics.json"]  # it is a part of the whole
        return {
            "analysis.json": json_file(lambda: file_json(self.found, self.whole)),
            **own,
            **drawn,
        }
