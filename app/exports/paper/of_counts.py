"""The reports of counts, of two models as counts, and of a paper's rounded figures."""

from typing import TYPE_CHECKING

from ...analysis.results import BinaryResult
from ...charts import cases, intervals
from ...charts.canvas import signed
from ...explain import results_paragraph
from ...explain.formatter import Formatter
from ...explain.interpretation import conclusion
from ...explain.methods_paragraph import Methods
from ...explain.report import BinaryReport, MulticlassReport
from ...stats.comparison import MccComparison
from ...stats.estimate import IntervalOptions
from .. import payloads, tables
from ..paper_table import PaperTable
from ..spreadsheet import matrix_csv
from .contents import Figure, Paper, Section, Source

if TYPE_CHECKING:
    from ...explain.reconstruction import ReconstructionReport


def matrix_section(report: BinaryReport | MulticlassReport, model: str = "") -> Section:
    say = report.formatter.lang.say
    caption = [say("Confusion matrix, with actual classes in rows and predictions in columns.")]
    if isinstance(report, BinaryReport):
        chart, classes = cases.two_by_two(report), None
    else:
        chart, classes = cases.heat_map(report), tables.classes_table(report)
        caption.append(say("Stronger colour is a larger share of the row."))
        if report.matrix.size > cases.MOST_CLASSES:
            caption.append(say("Only the classes with the most errors are drawn."))
    found = {"matrix": tables.matrix_table(report), "classes": classes}
    whose = [say("The model is “{name}”.", name=model)] if model else []
    return Section(
        say("Confusion matrix"),
        {name: table.led_by(whose) for name, table in found.items() if table},
        {"matrix": Figure(signed(chart, model), " ".join(caption + whose))},
        {"matrix": matrix_csv(report)}
        if isinstance(report, MulticlassReport) and not found["matrix"]
        else {},
    )


def of_a_matrix(report: BinaryReport | MulticlassReport, source: Source) -> Paper:
    formatter, methods = report.formatter, Methods(report.formatter).of_matrices([report.result])
    forest = intervals.forest([("MCC", report.estimate)], formatter, report.level)
    results = Section(
        formatter.lang.say("Results table"),
        {"results": tables.one_model_table(report)},
        {"forest": Figure(forest, f"{forest.title}.")},
    )
    return Paper(
        formatter,
        [report.summary, f"{report.headline}.", *report.sentences],
        " ".join(results_paragraph.of_a_matrix(report)),
        methods.paragraph,
        methods.references,
        [results, matrix_section(report)],
        payloads.report_json(report),
        source,
    )


def of_a_comparison(
    found: MccComparison,
    formatter: Formatter,
    names: tuple[str, str],
    level: float,
    tuned: bool,
    source: Source,
) -> Paper:
    assert found.counts
    say, results = (
        formatter.lang.say,
        [BinaryResult(x, IntervalOptions(level), tuned) for x in found.counts],
    )
    methods = Methods(formatter).of_matrices(results).of_a_difference(1, bool(found.paired))
    brackets, verdict = (
        results_paragraph.about_brackets(level, formatter),
        conclusion(found, formatter, names, tuned),
    )
    rows = [
        {say("Model"): name, **tables.result_cells(x, formatter)}
        for name, x in zip(names, results, strict=True)
    ]
    said = [
        say("“{name}” had an MCC of {value}.", name=name, value=row["MCC"])
        for name, row in zip(names, rows, strict=True)
    ]
    gap = formatter.with_span(found.difference, found.interval)
    difference = say(
        "The MCC of “{a}” minus that of “{b}” was {value}.", a=names[0], b=names[1], value=gap
    )
    forest = intervals.forest([*zip(names, found.estimates, strict=True)], formatter, level)
    section = Section(
        say("Results table"),
        {"results": PaperTable.of_records([brackets, difference], rows, formatter.lang)},
        {"forest": Figure(forest, f"{forest.title}.")},
    )
    return Paper(
        formatter,
        [difference, verdict],
        " ".join([brackets, *said, difference, verdict]),
        methods.paragraph,
        methods.references,
        [section],
        payloads.comparison_json(found, formatter, names, tuned),
        source,
    )


def of_a_reconstruction(report: ReconstructionReport, source: Source) -> Paper:
    from ..reconstruction_json import reconstruction_json  # NumPy is slow to load

    formatter, say, methods = report.formatter, report.lang.say, Methods(report.formatter)
    said, fitting = report.sentences(), tables.fitting_table(report)
    sections = [Section(say("Reported figures"), {"reported": tables.reported_table(report)})]
    if fitting and (chart := intervals.of_a_reconstruction(report)):
        said.insert(0, say("The MCC was {value}.", value=report.span(report.fits)))
        if report.interval:
            said.insert(1, f"{formatter.interval(report.interval)}.")
        figures = {"scale": Figure(chart, f"{chart.title}.")}
        sections.append(Section(report.headline, {"results": fitting}, figures))
        methods.of_the_mcc(report.report_of(report.fits.tables[0]).result)
    if report.only:
        sections.append(matrix_section(report.only))
    if causes := report.innocent_causes():
        said += [say("That need not be a mistake. Common causes:"), *causes]
    search = say(
        "Each reported figure allows half a unit in its last place either way. The search finds "
        "every matrix of whole numbers that gives all the figures, and then again allowing that "
        "some were cut short. A report is called impossible only if both searches finish and find "
        "nothing."
    )
    return Paper(
        formatter,
        [report.headline],
        " ".join([f"{report.headline}.", *said]),
        f"{search} {methods.paragraph}",
        methods.references,
        sections,
        reconstruction_json(report),
        source,
    )
