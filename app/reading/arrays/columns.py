"""One list, array, tensor or data frame column, as NumPy values, as labels, or as numbers.

Other libraries' containers are known by their methods, so that none of them need be loaded.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...analysis.cases import Codes
from ...problem import Problem
from ...stats.ranking import Floats

Array = NDArray[Any]
_BLOCK = 2**16
_SMALL = 100
_FEW_WORDS = 8
_PLAIN_NUMBERS = (bool, int, np.bool_, np.integer), (float, np.floating)


def as_array(values: Any, field: str, rows: int | None = None, most_axes: int = 1) -> Array:
    if isinstance(values, str | bytes | Mapping | set):
        raise Problem("not_a_column", field)
    try:
        array = values if type(values) is np.ndarray else _converted(values)
        if array.dtype.kind == "O" and array.size and np.ndim(array.flat[0]):  # a vector a row
            array = np.array(array.tolist())
    except ValueError, TypeError:
        raise Problem("not_a_column", field) from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if not 1 <= array.ndim <= most_axes or 0 in array.shape[1:]:
        raise Problem("not_a_column", field)
    if rows is not None and len(array) != rows:
        raise Problem("lengths_differ", field, found=len(array), expected=rows)
    return array


def as_combinations(values: Any, field: str, rows: int) -> Array:
    """Of a table, such as a data frame of sex and age, each row's values as one name."""
    array = as_array(values, field, rows, most_axes=2)
    if array.ndim == 1:
        return array
    names = (" / ".join(text_of(x) or "–" for x in row) for row in array.tolist())
    return np.fromiter(names, object, rows)


def _converted(values: Any) -> Array:
    if hasattr(values, "detach"):  # torch. NumPy has no bfloat16.
        tensor = values.detach().cpu()
        return np.asarray(tensor.float() if "bfloat" in str(tensor.dtype) else tensor)
    if hasattr(values, "toarray"):  # SciPy's sparse matrices
        return np.asarray(values.toarray())
    if hasattr(values, "__array__") and not _has_nulls(values):
        return np.asarray(values)
    # NumPy would make floats of whole numbers beside a null, or give the null some other value.
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(values, method):
            return _from_list(getattr(values, method)())
    return _from_list([*values])


def _has_nulls(values: Any) -> bool:
    """Other than NaN among floats, which NumPy keeps as it is."""
    if "float" in str(getattr(values, "dtype", "")).lower() and not np.ma.isMaskedArray(values):
        return False
    if hasattr(values, "columns"):
        return False
    if hasattr(values, "isna"):
        return bool(values.isna().any())
    nulls = getattr(values, "null_count", np.ma.isMaskedArray(values))
    return bool(nulls() if callable(nulls) else nulls)


def _from_list(values: list[Any]) -> Array:
    """Only a list of one kind of number becomes a typed array. Any other keeps its objects."""
    kinds = {*map(type, values)}
    if any(hasattr(kind, "detach") for kind in kinds):
        return _from_list([x.tolist() if hasattr(x, "detach") else x for x in values])
    is_plain = any(all(issubclass(kind, plain) for kind in kinds) for plain in _PLAIN_NUMBERS)
    is_nested = any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds)
    return np.array(values) if is_plain or is_nested else np.fromiter(values, object, len(values))


def headings_of(values: Any) -> list[Any]:
    """Of a data frame or an Arrow table, and nothing for any other array."""
    return [*getattr(values, "column_names", getattr(values, "columns", ()))]


def text_of(value: object) -> str:
    """Blank for a null. Equal numbers have one text, whatever their types."""
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        return ""
    if isinstance(value, Number) and not isinstance(value, bool | complex):
        number: Any = value
        return str(int(number)) if abs(number) < 2**127 and number == int(number) else str(number)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text if text.strip() else ""


@dataclass(frozen=True, slots=True)
class Coded:
    """A column as its distinct values, of which some may not occur, and each row's number."""

    texts: list[str]
    codes: Codes
    are_numbers: bool
    is_one_hot: bool = False
    """Whether it came from a table, whose columns its texts name in order after the blank."""


def as_coded(array: Array, field: str) -> Coded:
    kind = array.dtype.kind
    if kind == "b":
        return Coded(["False", "True"], array.view(np.int8), are_numbers=True)
    found = _small_numbers(array) if kind in "iu" else _few_values(array) if kind in "USf" else None
    if not found and kind in "iuf":
        distinct, places = np.unique(array, return_inverse=True)
        found = distinct.tolist(), places
    values, codes = found or _by_hashing(array, field)
    texts = [*map(text_of, values)]
    are_numbers = all(isinstance(x, Number) for x, text in zip(values, texts, strict=True) if text)
    return Coded(texts, codes, are_numbers)


def _small_numbers(array: Array) -> tuple[list[Any], Codes] | None:
    """Checked and narrowed a block at a time, so that each is fetched from memory once."""
    codes, bits = np.empty(array.size, np.int8), 0
    for start in range(0, array.size, _BLOCK):
        block = array[start : start + _BLOCK]
        bits |= int(np.bitwise_or.reduce(block))
        if not 0 <= bits < _SMALL:
            return None
        codes[start : start + _BLOCK] = block
    return [*range(bits + 1)], codes


def _few_values(array: Array) -> tuple[list[Any], Codes] | None:
    """Comparing with each of a few values is many times faster than sorting or hashing."""
    values = np.unique(array[:: array.size // 200 + 1])
    if values.size > _FEW_WORDS:
        return None
    codes, matched = np.zeros(array.size, np.int8), 0
    for number, value in enumerate(values):
        same = array == value
        matched += int(np.count_nonzero(same))
        codes += same.view(np.int8) * np.int8(number)
    return (values.tolist(), codes) if matched == array.size else None


def _by_hashing(array: Array, field: str) -> tuple[list[Any], Codes]:
    numbers: dict[object, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(numbers.__getitem__, array.tolist()), np.int32, len(array))
    except TypeError:  # sets or dictionaries as values
        raise Problem("not_a_column", field) from None
    return [*numbers], codes


def has_fractions(array: Array) -> bool:
    if array.dtype.kind == "O":
        others = (x for x in array.ravel().tolist() if type(x) not in (str, int))
        numbers: Iterable[Any] = (x for x in others if isinstance(x, Number))
        return any(float(x) % 1 > 0 for x in numbers)
    if array.dtype.kind != "f":
        return False
    with np.errstate(invalid="ignore"):
        return bool((array[:1000] % 1 > 0).any() or (array != np.rint(array))[array == array].any())


def as_numbers(array: Array, field: str) -> Floats:
    """NaN for a null."""
    try:
        if array.dtype.kind == "O":
            filled = [value if text_of(value) else np.nan for value in array.ravel().tolist()]
            array = np.array(filled, float).reshape(array.shape)
        values = array.astype(float, copy=False)
    except TypeError, ValueError:
        raise Problem("not_numbers", field, column=field) from None
    if np.isinf(values).any():
        raise Problem("not_finite", field)
    return values


def as_ids(array: Array) -> Codes:
    """Each missing id is one of its own."""
    if array.dtype.kind in "iu" and array.min() >= 0 and array.max() < 4 * array.size:
        return array.astype(np.intp, copy=False)
    coded = as_coded(array, "cluster")
    missing = np.flatnonzero(np.array([not text for text in coded.texts])[coded.codes])
    codes = coded.codes.astype(np.intp)
    codes[missing] = len(coded.texts) + np.arange(missing.size)
    return codes
