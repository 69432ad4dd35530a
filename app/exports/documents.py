"""A result as a sentence for a paper, and its steps as LaTeX or Markdown."""

import re
from collections.abc import Callable

from .. import __version__
from ..explain.interpretation import conclusion
from ..explain.notation import Equation
from ..explain.report import BinaryReport, Report
from ..explain.terms import METHOD_TERMS
from ..explain.voice import Voice
from ..stats.comparison import Comparison
from ..stats.interval import Interval

_SOFTWARE = f"MCC Calculator {__version__}"
_LATEX_SPECIALS = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "≈": r"$\approx$",
        "\u202f": r"\,",
        "\u2068": "",
        "\u2069": "",
    }
)


def paper_sentence(report: Report) -> str:
    voice, interval = report.voice, report.result.interval
    lang = voice.lang
    values = {"n": report.result.n, "software": _SOFTWARE}
    if interval:
        cited = _cited(interval, voice)
        if isinstance(report, BinaryReport) and interval.method == "bootstrap":
            cited["method"] += ", " + lang.say(
                "replicates: {replicates}, seed: {seed}",
                replicates=report.options.replicates,
                seed=str(report.options.seed),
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
    return " ".join([sentence, *report.conditions()])


def comparison_sentence(
    comparison: Comparison, voice: Voice, names: tuple[str, str], tuned: bool
) -> str:
    lang, interval, (a, b) = voice.lang, comparison.interval, comparison.estimates
    if not interval:
        return conclusion(comparison, lang, names, tuned)
    design = lang.say("The same test set") if comparison.paired else lang.say("Separate test sets")
    sentence = lang.say(
        "The Matthews correlation coefficient was {first} for “{a}” and {second} for “{b}”, a "
        "difference of {value} ({level} confidence interval {low} to {high}; method: {method}, "
        "based on {source}; computed with {software}).",
        first=voice.number(a.mcc.exact),
        second=voice.number(b.mcc.exact),
        a=names[0],
        b=names[1],
        value=voice.number(comparison.difference),
        software=_SOFTWARE,
        **_cited(interval, voice),
    )
    sizes = " / ".join(lang.numbers.integer(x.n) for x in ([a] if comparison.paired else [a, b]))
    tuning = [lang.say("The threshold was chosen on the same data.")] * tuned
    return " ".join([sentence, lang.say("{label}:", label=design), f"n = {sizes}.", *tuning])


def _cited(interval: Interval, voice: Voice) -> dict[str, str]:
    terms = METHOD_TERMS[interval.method]
    return {
        "level": voice.level(interval.level),
        "method": voice.method(interval.method),
        "source": f"{terms.source}, doi:{terms.doi}",
        **voice.limits(interval),
    }


def escape_latex(text: str) -> str:
    return text.translate(_LATEX_SPECIALS)


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~$&!@]|:(?=//)|(?<=www)\.)", r"\\\1", text)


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
            blocks += [escape(label)] * bool(label) + [maths % _aligned(equation)]
    return "\n\n".join([*blocks, escape(paper_sentence(report))]) + "\n"


def latex(report: Report) -> str:
    body = _document(report, escape_latex, "\\paragraph{%s} ", "\\[ %s \\]")
    return "% \\usepackage{amsmath}\n" + body


def markdown(report: Report) -> str:
    return _document(report, escape_markdown, "### %s\n\n", "$$\n%s\n$$")
