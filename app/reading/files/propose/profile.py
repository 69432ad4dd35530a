"""A column as the sample shows it: what its heading says, and what its values are like."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from functools import cached_property
from math import sqrt

import numpy as np
import polars as pl

from ....stats.ranking import Floats, Integers, Mask, placements
from ....text import headings
from ....text.labels import (
    MISSING,
    NEGATIVE,
    POSITIVE,
    is_conventional,
    is_fractional,
    label_key,
    members_of,
    without_full_stop,
)
from ....text.patterns import WILDCARD
from ...class_tables import rows_add_up_to_one
from ..scores import tidied_numbers
from ..sources.joined import OF_THE_TRUTH

ENOUGH_ROWS = 20
"""Fewer rows may all be right, or all wrong, by chance."""
PREDICTING = headings.PREDICTED | headings.SCORES | headings.MODELS | headings.MODEL_WORDS
_NEARLY_ALL = 0.8
_FOLD_NAME = re.compile(r"(fold|rep|repeat|resample|bootstrap|slice) ?\d.*")
_CODE = re.compile(r"[\w./-]{0,40}\d[\w./-]{0,40}")
_RUNNER_UP = re.compile(r"(?i)top[\W_]*([2-9k]|1\d)|second|2nd|runner")
_WHOLE_NUMBER = re.compile(r"\s*(\d+(\.0+)?|[1-9]\d{0,2}([.,'\s]\d{3})+)?\s*")


class Column:
    """One column, or a family of them under a name such as prob_*."""

    def __init__(self, name: str, cells: list[str], members: Mapping[str, str] = {}) -> None:
        self.name, self.cells = name, cells
        self.members = members
        """Of a family: the class or label of each of its columns."""
        self.labels: tuple[str, ...] = ()
        """Of a family that has a column for each of several labels a case: those labels."""
        self.heading = name.removesuffix(OF_THE_TRUTH)
        self.words = frozenset(headings.words_of(self.heading))
        self.specific_words = self.words - headings.GENERIC
        """The words that say whose column it is: "forest" of forest_pred."""
        self.has_enough_rows = len(cells) >= ENOUGH_ROWS

    @property
    def label_columns(self) -> list[str]:
        return [self.name.replace(WILDCARD, label) for label in self.labels]

    def says(self, words: Set[str]) -> bool:
        return not self.words.isdisjoint(words)

    def says_only(self, words: Set[str], besides: Set[str] = headings.FILLERS) -> bool:
        return self.says(words) and all(x in words or x in besides for x in self.words)

    @property
    def is_plainly_the_truth(self) -> bool:
        """By a heading such as y_true, label or diagnosis."""
        is_plain = self.says_only(
            headings.TRUTH | headings.TARGETS | headings.CLASSES, headings.FILLERS | {"id"}
        )
        return (is_plain or self.says(headings.ACTUAL)) and not self.says(headings.PREDICTED)

    @property
    def is_named_as_an_id(self) -> bool:
        numbers_others = headings.FOLDS | headings.MODEL_WORDS | {"unnamed", "number", "no", "nr"}
        if self.says(numbers_others) and not self.says(headings.CASES):
            return False
        return "id" in self.words or self.says_only(headings.CASES | headings.ITEMS | headings.IDS)

    @property
    def is_runner_up(self) -> bool:
        """Or a language model's reply before it was parsed."""
        is_unparsed = "raw" in self.words and not self.is_numeric
        return is_unparsed or bool(_RUNNER_UP.search(self.name))

    @cached_property
    def keys(self) -> list[str]:
        """Blank for what is missing."""
        known = {cell: without_full_stop(label_key(cell)) for cell in set(self.cells)}
        return ["" if known[cell] in MISSING else known[cell] for cell in self.cells]

    @cached_property
    def tally(self) -> Counter[str]:
        return Counter(filter(None, self.keys))

    @cached_property
    def classes(self) -> set[str]:
        """Without the odd stray among two classes, such as a total."""
        commonest = dict(self.tally.most_common(2))
        strays = len(self.tally) - len(commonest)
        is_binary = strays + sum(commonest.values()) == self.tally.total() and strays <= 3
        return {*commonest} if is_binary and self.tally.total() > 3 * strays + 3 else {*self.tally}

    @cached_property
    def is_yes_or_no(self) -> bool:
        return not self.has_fractions and bool(self.classes) and is_conventional(self.classes)

    @cached_property
    def answers(self) -> Integers:
        """A number for each key, alike in every column and for every yes or no. 0 for a blank."""
        sides = dict.fromkeys(POSITIVE, "1") | dict.fromkeys(NEGATIVE, "0")
        plain = sides if self.is_yes_or_no else {}
        return np.array([hash(plain.get(key, key)) for key in self.keys], np.int64)

    @property
    def is_yes(self) -> Mask:
        is_yes: Mask = self.answers == hash("1")
        return is_yes

    @property
    def has_words(self) -> bool:
        """Other than yes and no."""
        return not (self.is_numeric or self.is_yes_or_no)

    @property
    def has_telling_classes(self) -> bool:
        """Which few features would share with a truth."""
        return self.has_words or (self.distinct > 2 and not self.is_yes_or_no)

    @cached_property
    def answer_tally(self) -> Counter[int]:
        return Counter(filter(None, self.answers.tolist()))

    @cached_property
    def numbers(self) -> Floats:
        """As decimals wherever they can be. Whether 1,250 really is one is settled later."""
        try:
            found = np.array([cell or "nan" for cell in self.cells], float)
        except ValueError:
            text = "".join(self.cells)
            mark = "," if "," in text and "." not in text else "."
            found = tidied_numbers(pl.Series(self.cells, dtype=pl.String), mark).to_numpy()
        return np.where(np.isfinite(found), found, np.nan)

    @cached_property
    def is_numeric(self) -> bool:
        filled = sum(bool(cell.strip()) and cell.lower() not in MISSING for cell in self.cells)
        return 2 * int(np.isfinite(self.numbers).sum()) > filled

    @cached_property
    def has_fractions(self) -> bool:
        """More than the one that a row of means would leave."""
        fractions = int((self.numbers % 1 > 0).sum())
        is_a_footer = fractions == 1 and len(self.cells) >= 5 and self.numbers[-1] % 1 > 0
        return fractions > 0 and not is_a_footer and self.is_numeric

    @cached_property
    def is_whole(self) -> bool:
        """Whether it may hold counts, perhaps with their thousands set off."""
        return self.is_numeric and all(map(_WHOLE_NUMBER.fullmatch, filter(None, self.cells[:-1])))

    @cached_property
    def is_probability(self) -> bool:
        outside = (self.numbers < 0) | (self.numbers > 1)
        return self.has_fractions and int(outside.sum()) <= min(2, len(self.cells) // 10)

    @property
    def is_confidence(self) -> bool:
        """The chance of whichever class was predicted, which of two is never under a half."""
        return self.is_probability and bool(np.nanmin(self.numbers) >= 0.5)

    @property
    def varies(self) -> bool:
        return self.distinct > 1

    @cached_property
    def distinct(self) -> int:
        return len({*self.cells} - {""})

    @cached_property
    def is_unique(self) -> bool:
        return self.distinct == len(self.cells) > 3

    @cached_property
    def may_be_classes(self) -> bool:
        """Fractions only if they repeat like grades."""
        if self.has_fractions:
            return 3 * self.distinct <= len(self.cells) and 1 < self.distinct < 12
        return not self.is_unique and bool(self.tally)

    @property
    def _steps(self) -> Floats:
        """From each number to the next. Halved first, so that no step overflows."""
        return np.diff(self.numbers / 2).clip(-1e300, 1e300) * 2

    @cached_property
    def counts_up(self) -> bool:
        """As row numbers do."""
        return len(self.cells) > 2 and bool(np.mean(self._steps == 1) > 0.7)

    @property
    def rises(self) -> bool:
        """As a numbering does, which may have gaps and start again."""
        return len(self.cells) > 2 and bool(np.mean(self._steps > 0) > _NEARLY_ALL)

    @cached_property
    def _changes(self) -> int:
        return sum(map(str.__ne__, self.cells, self.cells[1:], strict=False))

    @cached_property
    def is_coded(self) -> bool:
        """Whether every value is a code with a digit in it, such as P017."""
        return not self.is_numeric and all(map(_CODE.fullmatch, filter(None, self.cells)))

    @property
    def looks_like_ids(self) -> bool:
        """Codes, or values whose rows stand together."""
        return self.is_coded or self._changes < min(0.6 * len(self.cells), 1.5 * self.distinct)

    @property
    def is_in_order(self) -> bool:
        """In blocks, or in turn, as a loop writes them."""
        recurring = sum(map(str.__eq__, self.cells, self.cells[self.distinct :], strict=False))
        in_blocks = self._changes <= max(2 * self.distinct, len(self.cells) // 20)
        return in_blocks or recurring > _NEARLY_ALL * len(self.cells)

    @cached_property
    def is_fold(self) -> bool:
        return all(_FOLD_NAME.fullmatch(cell.lower()) for cell in self.cells)

    def shares_classes(self, truth: Column) -> bool:
        """Whether most of its values are classes of the truth, or sets of the truth's labels."""
        if self.has_fractions and not any(map(is_fractional, truth.classes)):
            return False
        if self.is_yes_or_no and truth.is_yes_or_no:
            return True
        is_named = self.says(headings.PREDICTED | headings.MODELS)
        share = _NEARLY_ALL if not is_named else 0.3 if self.is_numeric else 0.1
        enough = share * self.tally.total()
        known = sum(n for key, n in self.tally.items() if key in truth.tally)
        if known < enough and self.says(PREDICTING) and not self.is_numeric:
            labels = {label for key in truth.tally for label in members_of(key)}
            known = sum(n for key, n in self.tally.items() if {*members_of(key)} <= labels)
        return known >= enough > 0

    def equals(self, other: Column) -> bool:
        return bool(np.array_equal(self.answers, other.answers))

    def mirrors(self, other: Column) -> bool:
        """Whether the two are one column, perhaps in two spellings such as codes and names."""
        if self.has_fractions != other.has_fractions or len(self.tally) != len(other.tally):
            return False
        has_no_repeats = 2 * len(self.tally) > len(self.cells) + 4  # then any two would pair up
        if has_no_repeats or self.answer_tally.keys() == other.answer_tally.keys():
            return self.equals(other)
        pairs = {pair for pair in zip(self.keys, other.keys, strict=True) if all(pair)}
        return len(pairs) == len(self.tally)

    def agreement(self, truth: Column) -> float:
        """From 0 for chance to 1: Cohen's kappa for labels, and |2 AUC − 1| for scores."""
        if self.has_fractions and not self.shares_classes(truth):
            return abs(2 * self.area(truth) - 1)
        both = (self.answers != 0) & (truth.answers != 0)
        own, actual = self.answer_tally, truth.answer_tally
        if not both.any():
            return 0.0
        chance = sum(n * actual[key] for key, n in own.items()) / own.total() / actual.total()
        right = float(np.mean((self.answers == truth.answers)[both]))
        return (right - chance) / (1 - chance) if chance < 1 else 0.0

    def strength(self, truth: Column) -> float:
        """Its agreement on the scale of kappa, which is about the square of the scores' measure."""
        return float(self.agreement(truth) ** (1 + self.has_fractions))

    def beats_chance(self, truth: Column, by_errors: float = 3) -> bool:
        """Whether its agreement is so many standard errors above none, and not slight."""
        rows = max(1, truth.tally.total())
        error = 1 / sqrt(rows * max(1, len(truth.classes) - 1))
        if self.has_fractions:
            error = 1 / sqrt(3 * max(1, rows - max(truth.tally.values(), default=0)))
        return self.agreement(truth) > max(0.05 * by_errors, by_errors * error)

    def is_associated_with(self, truth: Column) -> bool:
        """Whether knowing its value halves the errors of guessing the commonest class."""
        if not 1 < self.distinct == len(truth.tally) <= len(self.cells) / 10:
            return False
        pairs = Counter(zip(self.keys, truth.keys, strict=True))
        right = sum(max(pairs[own, key] for key in truth.tally) for own in self.tally)
        return 2 * right >= len(truth.keys) + max(truth.tally.values())

    def _by_class(self, labels: Column) -> tuple[Floats, Floats]:
        """Its numbers where the labels have their commonest class, and where they have another."""
        commonest = max(labels.answer_tally, key=labels.answer_tally.__getitem__, default=0)
        usable = np.isfinite(self.numbers) & [key in labels.classes for key in labels.keys]
        is_first = labels.answers == commonest
        return self.numbers[usable & is_first], self.numbers[usable & ~is_first]

    def area(self, labels: Column) -> float:
        """The ROC area of its numbers for the commonest label; one half if there is no other."""
        first, rest = self._by_class(labels)
        if not (first.size and rest.size):
            return 0.5
        is_first = np.arange(first.size + rest.size) < first.size
        return float(placements(is_first, np.r_[first, rest], False, None)[is_first].mean())

    def yields(self, labels: Column) -> bool:
        """Whether a threshold on it, or the highest of its family, gives these labels."""
        if self.members:
            return self.agreement(labels) > 0.995 or self.mirrors(labels)
        if len(labels.classes) != 2 or self.distinct < 2:
            return False
        first, rest = self._by_class(labels)
        if not (first.size and rest.size):
            return False
        is_parted = first.min() >= rest.max() or first.max() <= rest.min()
        return bool(is_parted) and abs(self.area(labels) - 0.5) > 0.48

    def cuts_into(self, labels: Column) -> bool:
        """Of scores that yield the labels: whether they do so in the usual way, at one half."""
        if self.members:
            return True
        lower, higher = sorted(self._by_class(labels), key=lambda numbers: numbers.min())
        return bool(lower.max() <= 0.5 <= higher.min())


def add_up_to_one(columns: list[Column]) -> bool:
    table = np.column_stack([column.numbers for column in columns])
    return rows_add_up_to_one(table) or rows_add_up_to_one(table / 100)
