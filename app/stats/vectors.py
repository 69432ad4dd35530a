"""Arithmetic on one number for each class.

The numbers are exact integers in a list. Where thousands of matrices must be worked out, and their
counts are rows of a file, they may be floats in a NumPy array, and the same formulas apply.
"""

from collections.abc import Callable, Sequence
from operator import mul
from typing import Any

Vector = Sequence[int]


def _is_array(vector: Any) -> bool:
    return hasattr(vector, "dtype")


def each(formula: Callable[..., Any], *vectors: Vector) -> Vector:
    return formula(*vectors) if _is_array(vectors[0]) else [*map(formula, *vectors, strict=True)]


def total(vector: Any) -> int:
    return int(vector.sum()) if _is_array(vector) else sum(vector)


def dot(first: Any, second: Any) -> int:
    return int(first @ second) if _is_array(first) else sum(map(mul, first, second, strict=True))
