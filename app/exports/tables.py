"""The tables of one confusion matrix."""

from typing import TYPE_CHECKING

from ..analysis.results import BinaryResult, MatrixResult
from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport
from ..explain.results_paragraph import about_brackets
from ..explain.steps import symbols
from ..explain.terms import METRIC_TERMS, PAPER_METRICS
from ..stats.metrics import Measurement
from ..stats.overall import OVERALL
from .paper_table import PaperTable

if TYPE_CHECKING:
    from ..explain.reconstruction import ReconstructionReport

_MOST_CLASSES = 20


def measurement_cells(measurements: list[Measurement], formatter: Formatter) -> dict[str, str]:
    def name_of(key: str) -> str:
        say, metric = formatter.lang.say, key.removeprefix("macro_")
        if key != metric:
            return say("{metric}, macro", metric=say(METRIC_TERMS[metric].name))
        return say(PAPER_METRICS.get(key) or METRIC_TERMS[key].name)

    return {name_of(x.key): formatter.with_span(x.exact, x.interval) for x in measurements}


def result_cells(result: MatrixResult, formatter: Formatter) -> dict[str, str]:
    """Each column's heading, and its cell."""
    is_binary, estimate = isinstance(result, BinaryResult), result.estimate
    found = [*map(result.measure, PAPER_METRICS if is_binary else OVERALL)]
    return {
        **size_cells(result, formatter),
        "MCC": formatter.with_span(estimate.mcc.exact, estimate.interval),
        **measurement_cells(found, formatter),
    }


def size_cells(result: MatrixResult, formatter: Formatter) -> dict[str, str]:
    """Where cases have several rows, n alone would overstate them."""
    say, integer, sampling = formatter.lang.say, formatter.lang.numbers.integer, result.sampling
    n = result.estimate.n
    if sampling and sampling.clusters:
        return {
            say("Patients") if formatter.of_patients else say("Cases"): integer(
                sampling.clusters.count
            ),
            say("Observations"): integer(n),
        }
    return {say("Observations") if sampling and sampling.runs > 1 else "n": integer(n)}


def one_model_table(report: BinaryReport | MulticlassReport) -> PaperTable:
    formatter, say = report.formatter, report.formatter.lang.say
    rows = [[name, cell] for name, cell in result_cells(report.result, formatter).items()]
    caption = [about_brackets(report.level, formatter), *report.conditions()]
    return PaperTable(" ".join(caption), [say("Measure"), say("Value")], rows, formatter.lang)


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
    return PaperTable(
        " ".join([caption, *report.conditions()]),
        [corner, *names, total],
        rows,
        report.formatter.lang,
    )


def paper_tables(report: BinaryReport | MulticlassReport) -> dict[str, PaperTable]:
    tables = {"results": one_model_table(report), "table": matrix_table(report)}
    return {name: table for name, table in tables.items() if table}


def classes_table(report: MulticlassReport) -> PaperTable:
    formatter, say, rows = report.formatter, report.formatter.lang.say, []
    for one in (report.classes[number] for number in report.matrix.used_classes):
        counts, estimate = one.result.counts, one.result.estimate
        cells = {say("Class"): one.label, say("Total"): report.written(counts.tp + counts.fn)}
        cells["MCC"] = formatter.with_span(estimate.mcc.exact, estimate.interval)
        measured = [*map(one.result.measure, ("recall", "specificity", "precision", "f1"))]
        rows.append(cells | measurement_cells(measured, formatter))
    caption = [f"{say('Each class against the rest')}.", about_brackets(report.level, formatter)]
    return PaperTable.of_records(caption, rows, formatter.lang)


def reported_table(report: ReconstructionReport) -> PaperTable:
    lang, say = report.lang, report.lang.say
    rows = [["n", lang.numbers.integer(report.n)]]
    if report.positives is not None:
        rows.append([say("Actually positive"), lang.numbers.integer(report.positives)])
    for key, figure in report.printed.items():
        name = say(METRIC_TERMS[key].name) if key in METRIC_TERMS else "MCC"
        rows.append([name, lang.numbers.for_a_field(str(figure))])
    return PaperTable(f"{say('Reported figures')}.", [say("Measure"), say("Value")], rows, lang)


def fitting_table(report: ReconstructionReport) -> PaperTable | None:
    lang, names, fits = report.lang, symbols(report.lang), report.fits
    rows = [
        [*(lang.numbers.integer(table.cells[cell]) for cell in names), report.value_of(table)]
        for table in fits.tables
    ]
    caption = [f"{report.headline}."]
    if fits.count != len(rows):
        caption.append(lang.say("The first {count} are listed.", count=len(rows)))
    return PaperTable(" ".join(caption), [*names.values(), "MCC"], rows, lang) if rows else None
