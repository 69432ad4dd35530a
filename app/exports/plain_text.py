"""Results as short reports for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from ..explain.formatter import Formatter
from ..explain.interpretation import conclusion
from ..explain.report import BinaryReport, MulticlassReport
from ..explain.steps import symbols
from ..stats.comparison import MccComparison
from ..stats.counts import Counts
from .tables import one_model_table

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport
    from ..explain.reconstruction import ReconstructionReport

_WIDTH = 88
_MATRICES_LISTED = 10
_STAND_INS = {"−": "-", "–": "-", "≈": "~", "∞": "inf", "·": "|", "×": "x", "’": "'"}
_STAND_INS |= dict.fromkeys("“”„«»", '"') | dict.fromkeys("\u00a0\u202f", " ")
_STAND_INS |= dict.fromkeys("\u2066\u2068\u2069", "")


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


def _ranking(evaluation_report: "EvaluationReport") -> str:
    formatter, say = evaluation_report.formatter, evaluation_report.lang.say
    rows = [[say("Model"), "MCC", say("Difference")]]
    for model in evaluation_report.evaluation.ranked:
        estimate, gap = (
            evaluation_report.reports[model.name].estimate,
            evaluation_report.gap(model.name),
        )
        own = formatter.with_span(estimate.mcc.exact, estimate.interval)
        rows.append([model.name, own, formatter.with_span(gap.value, gap.interval) if gap else ""])
    return _joined(
        _aligned(rows), _paragraph([*evaluation_report.verdict(), *evaluation_report.cautions()])
    )


def of_result(
    report: BinaryReport | MulticlassReport,
    evaluation_report: "EvaluationReport | None",
    name: str,
    remarks: list[str],
) -> str:
    formatter, is_one_of_many = (
        report.formatter,
        evaluation_report and len(evaluation_report.reports) > 1,
    )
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
    rows = one_model_table(report).rows[2:]
    if evaluation_report:
        model = evaluation_report.evaluation.model(name)
        if model.scores:
            rows.append(
                [
                    formatter.lang.say("ROC area"),
                    formatter.with_span(model.scores.roc_auc, model.scores.auc_interval),
                ]
            )
        for group, x in model.groups.estimates.items() if model.groups else ():
            rows.append(
                [
                    f"MCC, {evaluation_report.group_name(group)}",
                    formatter.with_span(x.mcc.exact, x.interval),
                ]
            )
    return _joined(
        _ranking(evaluation_report) if evaluation_report and is_one_of_many else "",
        f"{title}\n{' · '.join(facts)}",
        _aligned(rows),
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


def of_reconstruction(report: "ReconstructionReport") -> str:
    title = report.headline
    if report.found.consistent:
        title += f"\nMCC {report.span(report.fits)}"
        title += f" ({report.formatter.interval(report.interval)})" if report.interval else ""
    rows = [_cells(table, report.formatter) for table in report.fits.tables[:_MATRICES_LISTED]]
    causes = [f"- {cause}" for cause in report.innocent_causes()]
    if causes:
        causes.insert(0, report.lang.say("That need not be a mistake. Common causes:"))
    return _joined(title, _aligned(rows), _paragraph(report.sentences()), "\n".join(causes))
