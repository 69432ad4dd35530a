"""Formulas written as text, so that the one that is shown is the one that is computed."""

import ast
from collections.abc import Mapping
from functools import cache

Ratio = tuple[int, int]
"""Numerator and denominator, unreduced: x/0 is infinite and 0/0 is undefined."""


@cache
def parse(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def evaluate(node: ast.expr, values: Mapping[str, int]) -> Ratio:
    match node:
        case ast.Name(id=name):
            return values[name], 1
        case ast.Constant(value=int(number)):
            return number, 1
        case ast.BinOp(left=left, op=operator, right=right):
            (a, b), (c, d) = evaluate(left, values), evaluate(right, values)
            match operator:
                case ast.Add():
                    return a * d + c * b, b * d
                case ast.Sub():
                    return a * d - c * b, b * d
                case ast.Mult():
                    return a * c, b * d
                case ast.Div():
                    return a * d, b * c
    raise ValueError(f"not plain arithmetic: {ast.unparse(node)}")
