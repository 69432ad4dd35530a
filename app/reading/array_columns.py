"""One list, array or data frame column, as a column of texts, numbers or ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.cases import Codes
from ..problem import Problem
from ..settings import limits
from .files.columns import Numbers, Texts

Array = NDArray[Any]
_BLOCK = 2**17
_SMALL = 100


def as_array(values: Any, field: str, rows: int | None = None, most_axes: int = 1) -> Array:
    if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
        raise Problem("not_a_column", field)
    try:
        if np.ma.isMaskedArray(values) or not hasattr(values, "__array__"):
            values = values.tolist() if hasattr(values, "tolist") else [*values]
            is_words = any(isinstance(value, str) for value in values[:1000])
            values = np.array(values, object if is_words else None)
        array = np.asarray(values)
    except ValueError:
        raise Problem("not_a_column", field) from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if not 1 <= array.ndim <= most_axes or 0 in array.shape[1:]:
        raise Problem("not_a_column", field)
    if rows is not None and len(array) != rows:
        raise Problem("lengths_differ", field, found=len(array), expected=rows)
    return array


def _text_of(value: object) -> str:
    is_missing = value is None or type(value).__name__ in ("NAType", "NaTType") or value != value
    return "" if is_missing else value.decode() if isinstance(value, bytes) else str(value)


def _as_small_numbers(array: Array) -> tuple[list[str], Codes] | None:
    """Checked and narrowed a block at a time, so that each is fetched from memory once."""
    codes, bits = np.empty(array.size, np.int8), 0
    for start in range(0, array.size, _BLOCK):
        block = array[start : start + _BLOCK]
        codes[start : start + _BLOCK] = block
        bits |= int(np.bitwise_or.reduce(block))
        if not 0 <= bits < _SMALL:
            return None
    return [*map(str, range(bits + 1))], codes


def _factorised(array: Array) -> tuple[list[str], Codes]:
    """The distinct values as text, and the number of each row's."""
    if array.dtype.kind == "b":
        return ["False", "True"], array.astype(np.int8)
    if array.dtype.kind in "iu" and (small := _as_small_numbers(array)):
        return small
    if array.dtype.kind in "iuf":
        values, codes = np.unique(array, return_inverse=True)
        return [*map(_text_of, values.tolist())], codes
    numbers: dict[object, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, array.tolist()), np.int32, len(array))
    return [*map(_text_of, numbers)], codes


def as_texts(array: Array, field: str) -> Texts:
    try:
        found, codes = _factorised(array)
    except TypeError:  # lists or sets as values
        raise Problem("not_a_column", field) from None
    if array.dtype.kind in "biu" and len(found) < _SMALL:
        codes += 1
        return Texts(["", *found], codes)
    if len({*found}) > 4 * limits().max_classes:
        raise Problem("too_many_classes", field, limit=limits().max_classes)
    return Texts.in_order(found, [codes])


def as_numbers(array: Array, field: str) -> Numbers:
    if array.dtype.kind == "O":
        array = np.array([value if _text_of(value) else np.nan for value in array.tolist()])
    try:
        values = array.astype(float, copy=False)
    except (TypeError, ValueError):
        raise Problem("not_numbers", field, column=field) from None
    if np.isinf(values).any():
        raise Problem("not_finite", field)
    return Numbers(values, {})


def as_ids(array: Array) -> Codes:
    """Each missing id is one of its own."""
    if array.dtype.kind in "iu" and array.min() >= 0 and array.max() < 4 * array.size:
        return array.astype(np.intp, copy=False)
    texts, codes = _factorised(array)
    missing = np.flatnonzero(np.array([not text for text in texts])[codes])
    codes = codes.astype(np.intp)
    codes[missing] = len(texts) + np.arange(missing.size)
    return codes
