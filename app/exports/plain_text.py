"""Results as short reports for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from ..explain.formatter import Formatter
from ..explain.interpretation import conclusion
from ..explain.report import BinaryReport, MulticlassReport, Report
from ..explain.runs import mean_and_sd
from ..explain.steps import symbols
from ..stats.comparison import MccComparison
from ..stats.counts import Counts
from .paper_table import PaperTable
from .tables import one_model_table

if TYPE_CHECKING:
    from ..explain.datasets import DatasetsReport, StudyReport
    from ..explain.evaluation import EvaluationReport
    from ..explain.reconstruction import ReconstructionReport

_WIDTH = 88
_MATRICES_LISTED = 10
_STAND_INS = {"−": "-", "–": "-", "≈": "~", "∞": "inf", "·": "|", "×": "x", "’": "'", "±": "+/-"}
_STAND_INS |= dict.fromkeys("“”„«»", '"') | dict.fromkeys("\u00a0\u202f", " ")
_STAND_INS |= dict.fromkeys("\u2066\u2067\u2068\u2069", "")


def printable(text: str, encoding: str) -> str:
    """On a console that lacks them, signs get stand-ins, so that a minus is never lost."""
    lacking = {c: x for c, x in _STAND_INS.items() if not c.encode(encoding, "ignore")}
    return text.translate(str.maketrans(lacking)).encode(encoding, "replace").decode(encoding)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    def width(text: str) -> int:
        return sum(2 if east_asian_width(c) in "WF" else 1 for c in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        [cell + " " * (w - width(cell)) for cell, w in zip(row, widths, strict=True)]
        for row in rows
    )
    return "\n".join("  " + "  ".join(row).rstrip() for row in padded)


def _paragraph(sentences: Iterable[str | None]) -> str:
    return textwrap.fill(" ".join(filter(None, sentences)), _WIDTH)


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _cells(counts: Counts, formatter: Formatter) -> list[str]:
    return [
        f"{name} {formatter.lang.numbers.integer(counts.cells[x])}"
        for x, name in symbols(formatter.lang).items()
    ]


def _ranking(report: EvaluationReport) -> str:
    formatter, say = report.formatter, report.lang.say
    rows = [[say("Model"), "MCC", say("Difference"), say("Runs, mean ± SD")]]
    for model in report.evaluation.ranked:
        assert model.expected
        estimate, gap = model.expected.estimate, report.gap(model.name)
        own = formatter.with_span(estimate.mcc.exact, estimate.interval)
        difference = formatter.with_span(gap.value, gap.interval) if gap else ""
        rows.append([model.name, own, difference, mean_and_sd(estimate.runs, formatter)])
    shown = rows if report.has_runs else [row[:-1] for row in rows]
    return _joined(_aligned(shown), _paragraph([*report.verdict(), *report.cautions()]))


def _table(table: PaperTable | None) -> str:
    return _aligned([table.headings, *table.rows]) if table else ""


def _of_datasets(report: DatasetsReport, remarks: list[str]) -> str:
    from .dataset_tables import datasets_table, tests_table  # NumPy is slow to load

    said = [*report.verdict(), *report.conditions(), *report.cautions(), *remarks]
    return _joined(_table(datasets_table(report)), _table(tests_table(report)), _paragraph(said))


def _of_a_model(report: EvaluationReport, name: str) -> tuple[list[list[str]], str]:
    """Further rows for its scores, and the table of its groups."""
    from ..explain.scores import calibration_figures  # NumPy is slow to load
    from .evaluation_tables import ROC_AUC, group_measures_table

    scores, formatter, cells = report.evaluation.model(name).scores, report.formatter, {}
    if scores:
        cells[ROC_AUC] = formatter.with_span(scores.roc_auc, scores.auc_interval)
        cells |= calibration_figures(scores.calibration, formatter) if scores.calibration else {}
    return [*map(list, cells.items())], _table(group_measures_table(report, name))


def of_result(
    whole: BinaryReport | MulticlassReport | StudyReport, name: str, remarks: list[str]
) -> str:
    if isinstance(whole, Report):
        return _of_a_matrix(whole, None, name, remarks)
    from ..explain.datasets import DatasetsReport  # NumPy is slow to load

    if isinstance(whole, DatasetsReport):
        return _of_datasets(whole, remarks)
    return _of_a_matrix(whole.reports[name], whole, name, remarks)


def _of_a_matrix(
    report: BinaryReport | MulticlassReport,
    evaluation_report: EvaluationReport | None,
    name: str,
    remarks: list[str],
) -> str:
    formatter = report.formatter
    is_one_of_many = evaluation_report and len(evaluation_report.reports) > 1
    title = (
        f"{formatter.lang.say('{label}:', label=name)} {report.summary}"
        if is_one_of_many
        else report.summary
    )
    facts = [report.headline, report.size]
    if isinstance(report, BinaryReport):
        facts += [
            f"{symbol} {report.figures[cell]}" for cell, symbol in symbols(formatter.lang).items()
        ]
    rows = one_model_table(report).rows
    rows = rows[[name for name, _ in rows].index("MCC") + 1 :]
    of_scores, groups = _of_a_model(evaluation_report, name) if evaluation_report else ([], "")
    return _joined(
        _ranking(evaluation_report) if evaluation_report and is_one_of_many else "",
        f"{title}\n{' · '.join(facts)}",
        _aligned(rows + of_scores),
        groups,
        _paragraph([*report.sentences, report.missing_interval, *report.conditions(), *remarks]),
    )


def of_comparison(
    found: MccComparison, formatter: Formatter, names: tuple[str, str], tuned: bool
) -> str:
    rows = [
        [name, formatter.with_span(x.mcc.exact, x.interval)]
        for name, x in zip(names, found.estimates, strict=True)
    ]
    rows.append(
        [formatter.lang.say("Difference"), formatter.with_span(found.difference, found.interval)]
    )
    return _joined(_aligned(rows), _paragraph([conclusion(found, formatter, names, tuned)]))


def of_reconstruction(report: ReconstructionReport) -> str:
    title = report.headline
    if report.found.consistent:
        title += f"\nMCC {report.span(report.fits)}"
        title += f" ({report.formatter.interval(report.interval)})" if report.interval else ""
    rows = [_cells(table, report.formatter) for table in report.fits.tables[:_MATRICES_LISTED]]
    causes = [f"- {cause}" for cause in report.innocent_causes()]
    if causes:
        causes.insert(0, report.lang.say("That need not be a mistake. Common causes:"))
    return _joined(title, _aligned(rows), _paragraph(report.sentences()), "\n".join(causes))
