"""A result as a sentence for a paper, and its steps as LaTeX or Markdown."""

import re
from collections.abc import Callable

from .. import __version__
from ..explain.notation import Equation
from ..explain.report import BinaryReport, Report
from ..explain.terms import METHOD_TERMS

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
    values = {"n": report.result.n, "software": f"MCC Calculator {__version__}"}
    if interval:
        terms = METHOD_TERMS[interval.method]
        method, source = voice.method(interval.method), f"{terms.source}, doi:{terms.doi}"
        if isinstance(report, BinaryReport) and interval.method == "bootstrap":
            method += ", " + lang.say(
                "replicates: {replicates}, seed: {seed}",
                replicates=report.options.replicates,
                seed=str(report.options.seed),
            )
        sentence = lang.say(
            "The Matthews correlation coefficient was {value} ({level} confidence interval {low} "
            "to {high}; method: {method}, based on {source}; n = {n}; computed with {software}).",
            value=report.value,
            level=voice.level(interval.level),
            method=method,
            source=source,
            **voice.limits(interval),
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
    if voice.positive:
        sentence += " " + lang.say("The positive class is “{positive}”.", **voice.names)
    if report.tuned:
        sentence += " " + lang.say("The threshold was chosen on the same data.")
    return sentence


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
