"""One column of a table, as class codes or as scores."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..labels import MAX_NAME_LENGTH, MISSING, clean_name, label_key
from ..problem import Problem
from .table import Table

Mask = NDArray[np.bool_]
_SPELLINGS_PER_LABEL = 4


@dataclass(slots=True)
class Labels:
    name: str
    codes: NDArray[np.int16]
    keys: list[str]
    """The label that each code stands for. Code 0 is the blank."""
    spellings: dict[str, list[str]]
    rows_per_code: NDArray[np.intp]

    def rows_of(self, keys: set[str]) -> Mask:
        wanted = np.array([key in keys for key in self.keys])
        return wanted[self.codes] if wanted.any() else np.zeros(self.codes.size, bool)

    def tally(self, kept: Mask) -> dict[str, int]:
        left_out = np.bincount(self.codes[~kept], minlength=len(self.keys))
        found = (self.rows_per_code - left_out).tolist()
        return {key: count for key, count in zip(self.keys, found, strict=True) if count}


@dataclass(slots=True)
class Scores:
    name: str
    values: NDArray[np.float64]
    """NaN where the cell is missing or is not a number."""
    stray_rows: NDArray[np.int64]
    stray_text: pl.Series = field(repr=False)


def read_labels(table: Table, name: str, most: int, too_many: Problem) -> Labels:
    code_of_key, spellings = {"": 0}, {"": [""]}
    code_of_text: dict[str, int] = {"": 0}
    parts = [np.empty(0, np.int16)]
    for (batch,) in table.batches(name):
        texts = batch.fill_null("")
        # The first rows show a column of identifiers for what it is, at no cost.
        for some in (texts.head(20 * most), texts):
            distinct = some.unique()
            if len(distinct) > _SPELLINGS_PER_LABEL * most:
                raise too_many
        fresh = distinct.filter(~distinct.is_in(list(code_of_text)))
        for text in fresh.sort():
            key = label_key(text)
            code_of_text[text] = code_of_key.setdefault(key, len(code_of_key))
            spellings.setdefault(key, []).append(clean_name(text[: 4 * MAX_NAME_LENGTH]))
        if len(code_of_text) > _SPELLINGS_PER_LABEL * most + 1:
            raise too_many
        places = texts.cast(pl.Enum(list(code_of_text))).to_physical().to_numpy()
        parts.append(np.array(list(code_of_text.values()), np.int16)[places])
    rows = np.sum([np.bincount(part, minlength=len(code_of_key)) for part in parts], axis=0)
    return Labels(name, np.concatenate(parts), list(code_of_key), spellings, rows)


def _tidied(texts: pl.Series) -> pl.Series:
    """Numbers as spreadsheets write them, in the form that polars casts."""
    marks = {",": ".", "٫": ".", "−": "-", "%": "e-2", "٪": "e-2", '"': "", "'": ""}
    spaces = dict.fromkeys(" \t\u00a0\u202f\u200b\u200e\u200f\ufeff", "")
    digits = {chr(zero + d): str(d) for zero in (0x660, 0x6F0, 0xFF10) for d in range(10)}
    return texts.str.replace_many(marks | spaces | digits | {"．": ".", "％": "e-2"})


def read_scores(table: Table, name: str, rows: int, asked_by: str) -> Scores:
    scores = np.empty(rows)
    stray_rows, stray_text = [np.empty(0, np.int64)], [pl.Series(dtype=pl.String)]
    start, maybe_grouped, decimal_comma = 0, None, False
    for texts, plain in table.batches(name, with_numbers=True):
        numbers = plain
        if plain.null_count() > texts.null_count():
            numbers = _tidied(texts).cast(pl.Float64, strict=False)
            if not decimal_comma:
                commas = texts.filter(texts.str.contains(",", literal=True) & numbers.is_not_null())
                decimal_comma = not commas.str.contains(r"^\s*[-+−]?[1-9]\d{0,2},\d{3}\s*$").all()
                maybe_grouped = maybe_grouped or next(iter(commas), None)
        values = scores[start : start + len(texts)]
        values[:] = numbers.to_numpy()
        if not (finite := np.isfinite(values)).all():
            at = np.flatnonzero(~finite)
            odd = texts.gather(at).fill_null("").str.strip_chars()
            stray = ~odd.str.to_lowercase().is_in(["", *MISSING])
            stray_rows.append(start + at[stray.to_numpy()])
            stray_text.append(odd.filter(stray))
            values[at] = np.nan
        start += len(texts)
    if maybe_grouped and not decimal_comma:
        raise Problem("ambiguous_score", asked_by, column=name, value=maybe_grouped)
    return Scores(name, scores, np.concatenate(stray_rows), pl.concat(stray_text))
