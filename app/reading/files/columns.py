"""The used columns in memory, from one pass over a table. Nothing here decides anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import cast

import numpy as np
import polars as pl

from ...analysis.cases import MAX_MODELS, Codes
from ...analysis.rows import dense_ranks, looked_up, tally
from ...problem import Problem, listed
from ...settings import Limits
from ...stats.ranking import Floats, Integers, Mask
from ...text.labels import MISSING, class_name, label_key, natural_order
from ..class_tables import highest_class
from .plan import Roles
from .scores import plain_numbers, tidied_numbers
from .sources.table import RAGGED, SPAN, Table

NO_ROWS = cast(Mask, np.False_)
"""A mask that broadcasts to any length. Most reasons to leave a row out apply to none."""
_SPELLINGS_PER_LABEL = 4
_MOST_STRAY_TEXTS = 1000


@dataclass(slots=True)
class Texts:
    """A column as its distinct texts, and the number of each row's. Number 0 is the blank."""

    texts: list[str]
    codes: Codes
    counts: Integers = field(init=False)

    def __post_init__(self) -> None:
        self.counts = tally(self.codes, len(self.texts)).astype(np.int64)

    @classmethod
    def in_order(cls, found: list[str], parts: Sequence[Codes]) -> Texts:
        """Sorted, so that nothing depends on which text was met first."""
        texts = sorted({"", *found})
        place = {text: number for number, text in enumerate(texts)}
        renumbered = np.array([place[text] for text in found], np.min_scalar_type(-len(texts) - 1))
        return cls(texts, np.concatenate([looked_up(renumbered, part) for part in parts]))

    def by_name(self) -> tuple[Codes, list[str]]:
        """Each row's place among the names, in natural order. Spellings of one name are one."""
        keys = [*map(label_key, self.texts)]
        used = (at for at in reversed(range(len(keys))) if self.counts[at])
        names = {keys[at]: class_name(self.texts[at]) for at in used}
        places = {key: place for place, key in enumerate(sorted(names, key=natural_order))}
        table = np.array([places.get(key, 0) for key in keys], np.int16)
        return table[self.codes], [names[key] for key in places]

    def counts_without(self, rows: Codes) -> Integers:
        return self.counts - np.bincount(self.codes[rows], minlength=len(self.texts))

    def rows_of(self, wanted: list[bool]) -> Mask:
        if not (self.counts * wanted).any():
            return NO_ROWS
        return looked_up(np.array(wanted, np.int8), self.codes).view(bool)


@dataclass(slots=True)
class Numbers:
    values: Floats
    """NaN where the cell is missing or is not a number."""
    strays: dict[str, Codes]
    """The rows of each text that is neither."""


@dataclass(slots=True)
class Columns:
    rows: int
    texts: dict[str, Texts]
    numbers: dict[str, Numbers]
    ids: dict[str, Codes]
    """Equal for equal ids. Each blank is an id of its own."""
    ragged: Codes
    long_rows: Codes
    extra_lines: Integers
    """For each row that takes several lines, how many more than one."""
    first_line: int

    def mask_of(self, rows: Codes) -> Mask:
        if not rows.size:
            return NO_ROWS
        mask = np.zeros(self.rows, bool)
        mask[rows] = True
        return mask

    def line_of(self, row: int) -> int:
        return self.first_line + int(row) + int(self.extra_lines[self.long_rows < row].sum())


class _TextsReader:
    def __init__(self, text: pl.Expr, most: int, too_many: Problem) -> None:
        self.known = pl.Categories.random()
        self.wanted = [text.cast(pl.Categorical(self.known)).to_physical().add(1).fill_null(0)]
        self.most, self.too_many, self.parts = most, too_many, [np.empty(0, np.int8)]
        # The categories last only as long as something refers to their texts.
        self._held = pl.Series([""]).cast(pl.Categorical(self.known))

    def take(self, columns: list[pl.Series]) -> None:
        codes = columns[0].to_numpy()
        highest = int(codes.max(initial=0))
        if highest > self.most:
            raise self.too_many
        self.parts.append(codes.astype(np.min_scalar_type(-highest - 1)))

    def result(self) -> Texts:
        return Texts.in_order(["", *self.known.to_series()], self.parts)


class _NumbersReader:
    def __init__(self, text: pl.Expr, decimal_mark: str, too_many: Problem) -> None:
        self.wanted, self.mark = [text, plain_numbers(text, decimal_mark)], decimal_mark
        self.too_many, self.rows = too_many, 0
        self.values: Floats = np.empty(0)
        self.strays: dict[str, list[Codes]] = {}

    def take(self, columns: list[pl.Series]) -> None:
        texts, values = columns[0], _numbers(columns[0], columns[1], self.mark)
        if (odd := np.flatnonzero(np.isnan(values))).size:
            cells = pl.DataFrame({"text": texts.gather(odd).str.strip_chars(), "row": odd})
            strays = cells.filter(~pl.col("text").str.to_lowercase().is_in(["", *MISSING]))
            if len(self.strays) + strays["text"].n_unique() > _MOST_STRAY_TEXTS:
                raise self.too_many
            for (text,), rows in strays.group_by("text", maintain_order=True):
                self.strays.setdefault(str(text), []).append(self.rows + rows["row"].to_numpy())
        # In place: parts would be held twice over when joined, and keep polars' own memory.
        self.values.resize(self.rows + len(texts), refcheck=False)
        self.values[self.rows :] = values
        self.rows += len(texts)

    def result(self) -> Numbers:
        strays = {text: np.concatenate(rows) for text, rows in self.strays.items()}
        return Numbers(self.values, strays)


def _numbers(texts: pl.Series, plain: pl.Series, decimal_mark: str) -> Floats:
    if plain.null_count() > texts.null_count():
        unread = (plain.is_null() & texts.is_not_null()).arg_true()
        plain = plain.scatter(unread, tidied_numbers(texts.gather(unread), decimal_mark))
    values: Floats = plain.to_numpy()
    return values if np.isfinite(values).all() else np.where(np.isinf(values), np.nan, values)


class _HighestReader:
    """The class whose column is highest, so that a thousand columns cost the memory of one."""

    def __init__(
        self, texts: list[pl.Expr], classes: list[str], marks: list[str], is_truth: bool
    ) -> None:
        pairs = ((text, plain_numbers(text, mark)) for text, mark in zip(texts, marks, strict=True))
        self.wanted = [part for pair in pairs for part in pair]
        self.classes, self.marks, self.parts = classes, marks, list[Codes]()
        self.is_truth = is_truth

    def take(self, columns: list[pl.Series]) -> None:
        values = np.array(list(map(_numbers, columns[::2], columns[1::2], self.marks, strict=True)))
        if self.is_truth and (several := (values == 1).sum(axis=0) > 1).any():
            held = [*compress(self.classes, values[:, several.argmax()] == 1)]
            raise Problem.choice("which_sets", "sets", ["yes"], value=listed(held))
        self.parts.append(highest_class(values))

    def result(self) -> Texts:
        return Texts(["", *self.classes], np.concatenate(self.parts))


class _HashesReader:
    def __init__(self, text: pl.Expr) -> None:
        self.wanted, self.parts = [text.hash()], list[pl.Series]()

    def take(self, columns: list[pl.Series]) -> None:
        self.parts += columns


def _id_codes(hashes: pl.Series) -> Codes:
    """Numbered with no gaps. Each blank is an id of its own."""
    if not hashes.has_nulls() and hashes.approx_n_unique() < len(hashes) / 8:  # type: ignore[operator]
        distinct = hashes.unique().sort()  # Looking these few up is quicker than sorting them all.
        return hashes.replace_strict(distinct, np.arange(len(distinct), dtype=np.int32)).to_numpy()
    ids = hashes.fill_null(0).to_numpy(writable=True)
    blank = np.flatnonzero(ids == 0)
    ids[blank] = blank
    return dense_ranks(ids)


_Reader = _TextsReader | _NumbersReader | _HighestReader | _HashesReader


def load(
    table: Table,
    roles: Roles,
    marks: Mapping[str, str],
    limits: Limits,
    loaded: Columns | None = None,
    to_hash: Sequence[str] = (),
) -> Columns:
    """`marks` has the decimal mark of each column of numbers.

    Columns that are `loaded` are not read again. Those `to_hash` are left with the table.
    """
    texts = _text_readers(table, roles, marks, limits)
    numbers = {
        name: _NumbersReader(table.text(name), marks[name], Problem("not_numbers", by, column=name))
        for by, names in (
            ("predicted", roles.score_columns()),
            ("count", [roles.count]),
            ("weight", [roles.weight]),
        )
        for name in filter(None, names)
    }
    ids = [name for name in (roles.cluster, roles.case_id, *roles.pair_by) if name]
    hashes = {x: _HashesReader(table.id_text(x)) for x in (*ids, *to_hash) if x not in table.hashed}
    if loaded:
        texts = {name: x for name, x in texts.items() if name not in loaded.texts}
        numbers = {name: x for name, x in numbers.items() if name not in loaded.numbers}
    found = loaded
    if not found or texts or numbers or hashes:
        readers: list[_Reader] = [*texts.values(), *numbers.values(), *hashes.values()]
        found = _one_pass(table, [*roles.used(), *to_hash], readers, roles, limits)
    for name, reader in hashes.items():
        table.keep_hashes(name, pl.concat(reader.parts))
    known = loaded or found
    return replace(
        found,
        texts=known.texts | {name: reader.result() for name, reader in texts.items()},
        numbers=known.numbers | {name: numbers.pop(name).result() for name in [*numbers]},
        ids={name: _id_codes(table.hashed[name]) for name in dict.fromkeys(ids)},
    )


def _one_pass(
    table: Table, names: list[str], readers: list[_Reader], roles: Roles, limits: Limits
) -> Columns:
    """Feeds the readers. What it returns knows only the rows and their lines."""
    wanted = [
        part.alias(f"{k}.{i}") for k, x in enumerate(readers) for i, part in enumerate(x.wanted)
    ]

    rows, ragged, long_rows, spans = 0, [], [], []
    for batch in table.batches(names, [*wanted, pl.col(RAGGED), pl.col(SPAN)]):
        check_size(rows + batch.height, roles.predictions_a_row, limits)
        for k, reader in enumerate(readers):
            reader.take([batch[f"{k}.{i}"] for i in range(len(reader.wanted))])
        ragged.append(rows + batch[RAGGED].arg_true().to_numpy().astype(np.int64))
        is_long = batch[SPAN] > 1
        long_rows.append(rows + is_long.arg_true().to_numpy().astype(np.int64))
        spans.append(batch[SPAN].filter(is_long).to_numpy().astype(np.int64))
        rows += batch.height
    if not rows:
        raise Problem("no_rows", "file")
    return Columns(
        rows,
        {},
        {},
        {},
        np.concatenate(ragged),
        np.concatenate(long_rows),
        np.concatenate(spans) - 1,
        table.preamble + 1,
    )


def check_size(rows: int, predictions_a_row: int, limits: Limits) -> None:
    if rows > limits.max_rows:
        raise Problem("too_many_rows", "file", limit=limits.max_rows)
    if rows * predictions_a_row > limits.max_predictions:
        raise Problem("too_many_predictions", "predicted", limit=limits.max_predictions)


def _text_readers(
    table: Table, roles: Roles, marks: Mapping[str, str], limits: Limits
) -> dict[str, _TextsReader | _HighestReader]:
    readers: dict[str, _TextsReader | _HighestReader] = {}
    for name, by, code, most in (
        (roles.group, "group", "too_many_groups", limits.max_groups),
        (roles.run, "run", "too_many_runs", limits.max_runs),
        (roles.dataset, "dataset", "too_many_groups", limits.max_groups),
        (roles.split, "split", "too_many_groups", limits.max_groups),
        (roles.model, "model", "too_many_models", MAX_MODELS),
    ):
        if name:
            too_many = Problem(code, by, limit=most)
            text = table.text(name) if by == "model" else table.combination(name)
            readers[name] = _TextsReader(text, _SPELLINGS_PER_LABEL * most + 2, too_many)
    for name in roles.class_columns():
        if members := roles.highest_of.get(name):
            # So that a tie goes to the first class, wherever its column stands.
            members = dict(sorted(members.items(), key=lambda x: natural_order(label_key(x[1]))))
            cells, own_marks = [*map(table.text, members)], [marks[x] for x in members]
            readers[name] = _HighestReader(
                cells, [*members.values()], own_marks, name == roles.truth
            )
        else:
            by = "truth" if name in roles.columns_of(roles.truth) else "predicted"
            # Sets of labels and free text have far more texts than there are classes.
            most, too_many = (
                limits.max_texts,
                Problem("too_many_texts", by, column=name, limit=limits.max_texts),
            )
            if by == "truth" and not roles.sets:
                most = _SPELLINGS_PER_LABEL * limits.max_classes + 2
                too_many = Problem("too_many_classes", by, limit=limits.max_classes)
            readers[name] = _TextsReader(table.text(name), most, too_many)
    return readers
