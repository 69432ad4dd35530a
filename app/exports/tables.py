"""The tables that a paper needs, as LaTeX, Markdown, CSV and rich text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ..explain.interpretation import POOLED
from ..explain.report import BinaryReport, MulticlassReport
from ..explain.terms import METRIC_TERMS, PAPER_METRICS
from ..stats.estimate import Estimate
from .escaping import escape_latex, escape_markdown
from .spreadsheet import write_csv

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport

_MOST_CLASSES = 20
_RULE = "1px solid #000"


@dataclass(frozen=True, slots=True)
class PaperTable:
    caption: str
    headings: list[str]
    rows: list[list[str]]

    def latex(self) -> str:
        def line(cells: list[str]) -> str:
            return " & ".join(map(escape_latex, cells)) + r" \\"

        return "\n".join(
            [
                r"% \usepackage{booktabs, adjustbox}",
                r"\begin{table}",
                r"\centering",
                rf"\caption{{{escape_latex(self.caption)}}}",
                r"\begin{adjustbox}{max width=\linewidth}",
                rf"\begin{{tabular}}{{l{'r' * (len(self.headings) - 1)}}}",
                *(r"\toprule", line(self.headings), r"\midrule", *map(line, self.rows)),
                *(r"\bottomrule", r"\end{tabular}", r"\end{adjustbox}", "\\end{table}\n"),
            ]
        )

    def markdown(self) -> str:
        def line(cells: list[str]) -> str:
            return f"| {' | '.join(map(escape_markdown, cells))} |"

        rule = "|---|" + "--:|" * (len(self.headings) - 1)
        table = "\n".join([line(self.headings), rule, *map(line, self.rows)])
        return f"{table}\n\n{escape_markdown(self.caption)}\n"

    def csv(self) -> str:
        return write_csv([self.headings, *self.rows, [], [self.caption]])

    def html(self) -> str:
        """With its rules written on the cells, which is all that Word keeps."""

        def line(cells: list[str], tag: str, borders: str) -> str:
            styles = (
                f"text-align:{'right' if at else 'left'};padding:2pt 6pt;{borders}"
                for at in range(len(cells))
            )
            written = (
                f'<{tag} style="{x}">{escape(cell)}</{tag}>'
                for cell, x in zip(cells, styles, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        *upper, last = self.rows
        lines = [
            line(self.headings, "th", f"border-top:{_RULE};border-bottom:{_RULE}"),
            *(line(row, "td", "") for row in upper),
            line(last, "td", f"border-bottom:{_RULE}"),
        ]
        table = f'<table style="border-collapse:collapse">{"".join(lines)}</table>'
        return f'<!doctype html><meta charset="utf-8">{table}<p>{escape(self.caption)}</p>\n'

    def files(self, name: str) -> dict[str, Callable[[], str]]:
        writers = {"html": self.html, "tex": self.latex, "md": self.markdown, "csv": self.csv}
        return {f"{name}.{extension}": write for extension, write in writers.items()}


def _figures(report: BinaryReport | MulticlassReport) -> dict[str, str]:
    """Each column's heading, and its cell."""
    formatter, estimate, say = report.formatter, report.estimate, report.formatter.lang.say
    cells = {
        "n": formatter.lang.numbers.integer(estimate.n),
        "MCC": formatter.with_span(estimate.mcc.exact, estimate.interval),
    }
    if isinstance(report, BinaryReport):
        found = {say(name): report.result.measure(key) for key, name in PAPER_METRICS.items()}
        return cells | {name: formatter.with_span(x.exact, x.interval) for name, x in found.items()}
    for key, value in report.result.overall.items():
        name = say(METRIC_TERMS[key.removeprefix("macro_")].name)
        cells[name if key == "accuracy" else say("{metric}, macro", metric=name)] = (
            formatter.number(value)
        )
    return cells


def _caption(report: BinaryReport | MulticlassReport) -> str:
    level = report.formatter.level(report.level)
    return report.formatter.lang.say("In brackets, {level} confidence intervals.", level=level)


def one_model_table(report: BinaryReport | MulticlassReport) -> PaperTable:
    say = report.formatter.lang.say
    rows = [[name, cell] for name, cell in _figures(report).items()]
    return PaperTable(
        " ".join([_caption(report), *report.conditions()]), [say("Measure"), say("Value")], rows
    )


def models_table(report: "EvaluationReport") -> PaperTable:
    evaluation, formatter, say = report.evaluation, report.formatter, report.lang.say
    gap_heading = say("Difference from “{name}”", name=report.baseline)
    rows: list[Mapping[str, str]] = []
    for model in evaluation.ranked:
        cells = {say("Model"): model.name, **_figures(report.reports[model.name])}
        if model.scores:
            cells[say("ROC area")] = formatter.with_span(
                model.scores.roc_auc, model.scores.auc_interval
            )
        if gap := report.gap(model.name):
            cells[gap_heading] = formatter.with_span(gap.value, gap.interval)
        rows.append(cells)
    headings = sorted({name: None for row in rows for name in row}, key=lambda x: x == gap_heading)
    caption = [_caption(report.reports[report.baseline]), *report.conditions(), *report.cautions()]
    return PaperTable(
        " ".join(caption), headings, [[row.get(x, "–") for x in headings] for row in rows]
    )


def groups_table(report: "EvaluationReport") -> PaperTable | None:
    """Each model's MCC in each group, or for each label."""
    formatter, say, is_multilabel = report.formatter, report.lang.say, report.evaluation.multilabel
    models = {x.name: x.groups for x in report.evaluation.ranked if x.groups}
    if not models:
        return None

    def cell(estimate: Estimate | None) -> str:
        return formatter.with_span(estimate.mcc.exact, estimate.interval) if estimate else "–"

    sizes: dict[str, int] = {}
    for groups in models.values():
        sizes |= {name: max(x.n, sizes.get(name, 0)) for name, x in groups.estimates.items()}
    rows = [
        [
            report.group_name(name),
            report.lang.numbers.integer(n),
            *(cell(groups.estimates.get(name)) for groups in models.values()),
        ]
        for name, n in sizes.items()
    ]
    mean = say("Mean of the labels") if is_multilabel else say("Mean of the groups")
    rows.append([mean, "", *(formatter.number(groups.mean) for groups in models.values())])
    rows.append([say("Pooled"), "", *(cell(report.reports[name].estimate) for name in models)])
    headings = [f"MCC, {name}" for name in models] if len(models) > 1 else ["MCC"]
    first = say("By label") if is_multilabel else say("By group")
    conditions = [said for said in report.conditions() if said != say(POOLED)]  # only one row is
    caption = [_caption(report.reports[report.baseline]), *conditions]
    return PaperTable(" ".join(caption), [first, "n", *headings], rows)


def matrix_table(report: BinaryReport | MulticlassReport) -> PaperTable | None:
    """With its totals. None for a matrix too large to print."""
    say, matrix = report.formatter.lang.say, report.result.matrix
    if matrix.size > _MOST_CLASSES:
        return None
    names = (
        [*report.formatter.names.values()] if isinstance(report, BinaryReport) else report.labels
    )
    margins, total = matrix.margins, say("Total")
    body = [[*row, actual] for row, actual in zip(matrix.rows(), margins.actual, strict=True)]
    lines = zip([*names, total], [*body, [*margins.predicted, margins.n]], strict=True)
    caption = say("Actual classes are in rows and predictions in columns.")
    corner = f"{say('Actual')} \\ {say('Predicted')}"
    rows = [[name, *map(report.written, cells)] for name, cells in lines]
    return PaperTable(" ".join([caption, *report.conditions()]), [corner, *names, total], rows)


def paper_tables(
    report: BinaryReport | MulticlassReport, results: PaperTable | None = None
) -> dict[str, PaperTable]:
    tables = {"results": results or one_model_table(report), "table": matrix_table(report)}
    return {name: table for name, table in tables.items() if table}
