"""Formulas as MathML, LaTeX and plain text, all from the one written in Python's syntax."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from ..stats.arithmetic import parse
from ..stats.counts import CELLS

_LONGEST_ON_A_PHONE = 30


@dataclass(frozen=True, slots=True)
class _Style:
    """%-templates. A name becomes the slot %(name)s, so compiled formulas hold %% first."""

    constant: str
    slot: str
    cell: str
    operators: Mapping[type[ast.operator], str]
    brackets: str
    fraction: str
    square: str
    root: str
    stacks_fractions: bool = True
    two_line_sum: str = ""
    """For a denominator that is a sum of products, which one line of a phone cannot hold."""


_MATHML = _Style(
    constant="<mn>%s</mn>",
    slot="<mn>%%(%(name)s)s</mn>",
    cell='<mn class="%(name)s">%%(%(name)s)s</mn>',
    operators={ast.Add: "<mo>+</mo>", ast.Sub: "<mo>−</mo>", ast.Mult: "<mo>×</mo>"},
    brackets='<mo stretchy="false">(</mo>%s<mo stretchy="false">)</mo>',
    fraction="<mfrac><mrow>%s</mrow><mrow>%s</mrow></mfrac>",
    square="<msup>%s<mn>2</mn></msup>",
    root="<msqrt>%s</msqrt>",
    two_line_sum="<mtable><mtr><mtd>%s</mtd></mtr><mtr><mtd><mo>+</mo>%s</mtd></mtr></mtable>",
)
_LATEX = _Style(
    constant="%s",
    slot="%%(%(name)s)s",
    cell="%%(%(name)s)s",
    operators={ast.Add: " + ", ast.Sub: " - ", ast.Mult: r" \times "},
    brackets="(%s)",
    fraction=r"\frac{%s}{%s}",
    square="{%s}^2",
    root=r"\sqrt{%s}",
)
_TEXT = _Style(
    constant="%s",
    slot="%%(%(name)s)s",
    cell="%%(%(name)s)s",
    operators={ast.Add: " + ", ast.Sub: " − ", ast.Mult: " × "},
    brackets="(%s)",
    fraction="%s / %s",
    square="%s²",
    root="√(%s)",
    stacks_fractions=False,
)
_STYLES = {"mathml": _MATHML, "latex": _LATEX, "text": _TEXT}


def _write(node: ast.expr, style: _Style) -> str:
    def operand(part: ast.expr, *bracketed: type[ast.operator]) -> str:
        written = _write(part, style)
        needs = isinstance(part, ast.BinOp) and isinstance(part.op, bracketed)
        return style.brackets % written if needs else written

    match node:
        case ast.Name(id=name):
            return (style.cell if name in CELLS else style.slot) % {"name": name}
        case ast.Constant(value=int(number)):
            return style.constant % number
        case ast.Call(args=[under]):
            return style.root % _write(under, style)
        case ast.BinOp(left=left, op=ast.Pow()):
            return style.square % _write(left, style)
        case ast.BinOp(
            left=left,
            op=ast.Div(),
            right=ast.BinOp(ast.BinOp(ast.BinOp(), ast.Mult()) as first_term, ast.Add(), last_term),
        ) if style.two_line_sum:
            below = style.two_line_sum % (operand(first_term), operand(last_term))
            return style.fraction % (operand(left), below)
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            loose = () if style.stacks_fractions else (ast.operator,)
            return style.fraction % (operand(left, *loose), operand(right, *loose))
        case ast.BinOp(left=left, op=operator, right=right):
            sums = (ast.Add, ast.Sub) if isinstance(operator, ast.Mult) else ()
            first, second = operand(left, *sums), operand(right, *sums)
            opening, closing = style.brackets.split("%s")
            side_by_side = sums and first.endswith(closing) and second.startswith(opening)
            return first + ("" if side_by_side else style.operators[type(operator)]) + second
    raise ValueError(f"no notation for {ast.unparse(node)}")


@cache
def _template(formula: str, style: str) -> str:
    return _write(parse(formula), _STYLES[style])


def _latex_value(text: str) -> str:
    if not text.lstrip("−")[:1].isdigit():
        return r"\infty" if text == "∞" else rf"\text{{{text}}}"
    mantissa, _, exponent = text.partition("e")
    spaced = r"\,".join(mantissa.replace("−", "-").replace(",", "{,}").split())
    return spaced + (rf" \times 10^{{{exponent}}}" if exponent else "")


@dataclass(frozen=True, slots=True)
class Expression:
    """One side of an equation. Values are formatted numbers or symbols, never users' text."""

    formula: str
    values: Mapping[str, str]
    exact: bool = True
    """False when it is rounded, so that ≈ leads up to it."""

    @property
    def relation(self) -> str:
        return "=" if self.exact else "≈"


def lone(text: str, exact: bool = True) -> Expression:
    return Expression("x", {"x": text}, exact)


def symbol(text: str) -> str:
    """Only letters and digits of a translated symbol, since values go into markup unescaped."""
    return "".join(c for c in text if c.isalnum() or c == " ")


class Equation:
    def __init__(self, *sides: Expression) -> None:
        self.sides = sides

    def __html__(self) -> Markup:
        # Chromium cannot break a line inside <math>, so each side gets its own.
        parts: list[str] = []
        longest = 0
        for side in self.sides:
            relation = f"<mo>{side.relation}</mo>" if parts else ""
            parts.append(
                f"<math>{relation}{_template(side.formula, 'mathml') % side.values}</math>"
            )
            longest = max(longest, len(_template(side.formula, "text") % side.values))
        scrolls = ' tabindex="0"' if longest > _LONGEST_ON_A_PHONE else ""
        values = (x for side in self.sides for x in side.values.values())
        style = "eq dense" if scrolls and max(map(len, values), default=0) > 4 else "eq"
        return Markup(f'<span class="{style}" dir="ltr"{scrolls}>{"".join(parts)}</span>')

    def latex(self) -> list[str]:
        """Each side, led by its relation after the first."""
        return [
            ("" if not index else "= " if side.exact else r"\approx ")
            + _template(side.formula, "latex")
            % {k: _latex_value(v) for k, v in side.values.items()}
            for index, side in enumerate(self.sides)
        ]

    def text(self) -> str:
        return " ".join(
            (f"{side.relation} " if index else "") + _template(side.formula, "text") % side.values
            for index, side in enumerate(self.sides)
        )
