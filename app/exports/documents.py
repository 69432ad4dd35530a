"""A result's steps as LaTeX or Markdown."""

from collections.abc import Callable

from ..explain import results_paragraph
from ..explain.methods_paragraph import Methods
from ..explain.notation import Equation
from ..explain.report import BinaryReport, MulticlassReport
from .escaping import escape_latex, escape_markdown
from .latex import with_preamble

Report = BinaryReport | MulticlassReport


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
    results = " ".join(results_paragraph.of_a_matrix(report))
    methods = Methods(report.formatter).of_matrices([report.result]).paragraph
    return "\n\n".join([*blocks, escape(results), escape(methods)]) + "\n"


def latex(report: Report) -> str:
    body = _document(report, escape_latex, "\\paragraph{%s} ", "\\[ %s \\]")
    return with_preamble(body, "amsmath", report.formatter.lang)


def markdown(report: Report) -> str:
    return _document(report, escape_markdown, "### %s\n\n", "$$\n%s\n$$")
