"""A result as a sentence for a paper, and its steps as LaTeX or Markdown."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..explain.formatter import Formatter
from ..explain.interpretation import conclusion
from ..explain.notation import Equation
from ..explain.report import BinaryReport, Report
from ..explain.terms import METHOD_TERMS, PAPER_METRICS
from ..stats.comparison import MccComparison
from ..stats.interval import Interval
from ..version import __version__
from .escaping import escape_latex, escape_markdown

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport

_SOFTWARE = f"MCC Calculator {__version__}"
_GORODKIN = "Gorodkin 2004, doi:10.1016/j.compbiolchem.2004.09.006"


def paper_sentence(report: Report) -> str:
    formatter, interval = report.formatter, report.estimate.interval
    lang = formatter.lang
    values = {"n": report.estimate.n, "software": _SOFTWARE}
    if interval:
        cited = _cited(interval, formatter)
        if isinstance(report, BinaryReport) and interval.method == "bootstrap":
            cited["method"] += ", " + lang.say(
                "replicates: {replicates}, seed: {seed}",
                replicates=report.result.options.replicates,
                seed=str(report.result.options.seed),
            )
        sentence = lang.say(
            "The Matthews correlation coefficient was {value} ({level} confidence interval {low} "
            "to {high}; method: {method}, based on {source}; n = {n}; computed with {software}).",
            value=report.value,
            **cited,
            **values,
        )
    elif report.undefined_reason:
        sentence = lang.say(
            "The Matthews correlation coefficient was undefined (n = {n}; computed with "
            "{software}).",
            **values,
        )
        sentence += " " + report.undefined_reason
    else:
        sentence = lang.say(
            "The Matthews correlation coefficient was {value} (n = {n}; computed with {software}).",
            value=report.value,
            **values,
        )
    if isinstance(report, BinaryReport):
        more = _companions(report)
    else:
        more = lang.say(
            "For more than two classes, the coefficient is that of {source}.", source=_GORODKIN
        )
    clustered = [f"{report.size}."] if report.sampling and report.sampling.clusters else []
    return " ".join([sentence, more, *clustered, *report.conditions()])


def _companions(report: BinaryReport) -> str:
    formatter, proportion = report.formatter, report.result.options.proportion
    found = {key: report.result.measure(key) for key in PAPER_METRICS}
    return formatter.lang.say(
        "Sensitivity was {recall}, specificity {specificity}, the positive predictive value "
        "{precision} and the negative predictive value {npv} (intervals: {method}).",
        method=METHOD_TERMS[proportion].source,
        **{key: formatter.with_span(x.exact, x.interval) for key, x in found.items()},
    )


def evaluation_paragraph(report: "EvaluationReport", name: str) -> str:
    """One model's figures, and how it stands among the others."""
    own, say = paper_sentence(report.reports[name]), report.lang.say
    if not report.evaluation.differences:
        return own
    zou = METHOD_TERMS["zou"]
    source = f"{zou.source}, doi:{zou.doi}"
    method = say("Differences between models follow {source}.", source=source)
    return " ".join(
        [say("{label}:", label=name), own, *report.verdict(), method, *report.cautions()]
    )


def comparison_sentence(
    comparison: MccComparison, formatter: Formatter, names: tuple[str, str], tuned: bool
) -> str:
    lang, interval, (a, b) = formatter.lang, comparison.interval, comparison.estimates
    if not interval:
        return conclusion(comparison, formatter, names, tuned)
    design = lang.say("The same test set") if comparison.paired else lang.say("Separate test sets")
    sentence = lang.say(
        "The Matthews correlation coefficient was {first} for “{a}” and {second} for “{b}”, a "
        "difference of {value} ({level} confidence interval {low} to {high}; method: {method}, "
        "based on {source}; computed with {software}).",
        first=formatter.number(a.mcc.exact),
        second=formatter.number(b.mcc.exact),
        a=names[0],
        b=names[1],
        value=formatter.number(comparison.difference),
        software=_SOFTWARE,
        **_cited(interval, formatter),
    )
    sizes = " / ".join(lang.numbers.integer(x.n) for x in ([a] if comparison.paired else [a, b]))
    tuning = [lang.say("The threshold was chosen on the same data.")] if tuned else []
    caveat = (
        [conclusion(comparison, formatter, names, tuned)] if comparison.at_one_prevalence else []
    )
    return " ".join(
        [sentence, lang.say("{label}:", label=design), f"n = {sizes}.", *tuning, *caveat]
    )


def _cited(interval: Interval, formatter: Formatter) -> dict[str, str]:
    terms = METHOD_TERMS[interval.method]
    return {
        "level": formatter.level(interval.level),
        "method": formatter.method(interval.method),
        "source": f"{terms.source}, doi:{terms.doi}",
        **formatter.limits(interval),
    }


def _aligned(equation: Equation) -> str:
    first, *rest = equation.latex()
    if len(equation.text()) < 60:
        return " ".join([first, *rest])
    rows = " \\\\\n  ".join(f"&{side}" for side in rest)
    return f"\\begin{{aligned}}\n  &{first} \\\\\n  {rows}\n\\end{{aligned}}"


def _document(report: Report, escape: Callable[[str], str], heading: str, maths: str) -> str:
    blocks = []
    for number, step in enumerate(report.steps(), 1):
        blocks.append(heading % escape(f"{number}. {step.title}") + escape(step.sentence))
        for label, equation in step.lines:
            blocks += [*filter(None, [escape(label)]), maths % _aligned(equation)]
    return "\n\n".join([*blocks, escape(paper_sentence(report))]) + "\n"


def latex(report: Report) -> str:
    body = _document(report, escape_latex, "\\paragraph{%s} ", "\\[ %s \\]")
    return "% \\usepackage{amsmath}\n" + body


def markdown(report: Report) -> str:
    return _document(report, escape_markdown, "### %s\n\n", "$$\n%s\n$$")
