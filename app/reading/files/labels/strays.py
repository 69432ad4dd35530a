"""Labels that may be no class at all. Each rule names those that it doubts, and acts on none."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from ....text.labels import (
    NEGATIVE,
    NO_VALUE,
    POSITIVE,
    is_a_stray_mark,
    is_conventional,
    is_number,
    is_total,
    label_key,
)
from ..columns import Columns
from ..plan import Roles

Tally = Counter[str]
"""Rows for each key."""
_RARE = 0.02
_EDGE_ROWS = 10
_UNITS = re.compile(r"[(\[].*[)\]]|class|label|category|text|string")
END_MARKS = ".,;:*`"


def without_strays(tally: Tally) -> set[str]:
    return tally.keys() - {key for key in tally if is_a_stray_mark(key)} | (tally.keys() & {"-"})


def strays_in(columns: Columns, roles: Roles, tallies: dict[str, Tally]) -> dict[str, set[str]]:
    truths = roles.columns_of(roles.truth)
    shared = set.intersection(*map(set, tallies.values())) if len(tallies) > 1 else set()
    has_plus = any("+" in tally for tally in tallies.values())
    header_repeats = all(label_key(name) in tally for name, tally in tallies.items())
    # A class is no stray if it has a column of its own, or is several cases' and is predicted too.
    sure = {label_key(x) for members in roles.highest_of.values() for x in members.values()}
    sure |= {key for key in shared if is_number(key) and tallies[truths[0]][key] >= 3}
    strays = {}
    for name, tally in tallies.items():
        found = {key for key in tally if NO_VALUE.fullmatch(key) and not (key == "-" and has_plus)}
        found |= _totals(tally) - shared
        found |= mistyped(tally)
        if header_repeats and len(tally) > 2 and not is_number(label_key(name)):
            found.add(label_key(name))
        if not roles.sets:
            found |= _rare_third_classes(tally, found, shared, bool(roles.score_columns())) - sure
        strays[name] = found
    if not roles.sets:
        strays[truths[0]] |= _on_odd_edge_rows(
            columns, [truths[0], *(x for x in tallies if x not in truths)], tallies
        )
    for name in tallies.keys() - {*truths}:
        strays[name] &= beside_undoubted_truth(columns, name, truths[0], strays[truths[0]])
    return strays


def beside_undoubted_truth(columns: Columns, name: str, truth: str, doubted: set[str]) -> set[str]:
    """A prediction that occurs only beside a doubted truth shares its fate, unasked."""
    column, actual = columns.texts[name], columns.texts[truth]
    keys = map(label_key, actual.texts)
    rows = actual.rows_of([not key or key in doubted for key in keys])
    skipped = np.union1d(np.flatnonzero(rows), columns.ragged).astype(np.intp)
    left = column.counts_without(skipped)
    return {label_key(text) for text, n in zip(column.texts, left, strict=True) if n}


def could_be_a_class(key: str, column: str) -> bool:
    """And is no mark for a missing value, no total, and no repeat of the header."""
    return not (is_a_stray_mark(key) or key == label_key(column))


def lines_of_totals(columns: Columns, names: list[str], tallies: dict[str, Tally]) -> set[str]:
    """The truth of rows that call themselves a total, and predict no class."""
    truth, actual = columns.texts[names[0]], tallies[names[0]].keys()

    def predicts_a_class(code: int) -> bool:
        rows = truth.codes == code
        found = (
            x.texts[k] for x in map(columns.texts.get, names[1:]) if x for k in {*x.codes[rows]}
        )
        return any(label_key(text) in actual for text in found)

    keys = enumerate(map(label_key, truth.texts))
    return {
        key
        for at, key in keys
        if "total" in key and truth.counts[at] == 1 and not predicts_a_class(at)
    }


def _totals(tally: Tally) -> set[str]:
    few = max(1, tally.total() // 10)
    return {key for key, n in tally.items() if is_total(key) and n <= few and len(tally) > 2}


def mistyped(tally: Tally) -> set[str]:
    """Labels that differ from a much commoner one only by punctuation at an end."""
    return {key for key, count in tally.items() if tally[key.strip(END_MARKS)] > 4 * count}


def _rare_third_classes(tally: Tally, known: set[str], shared: set[str], scored: bool) -> set[str]:
    """In what is otherwise two-class data: yes and no, or a truth for scores."""
    pair = (tally.keys() & (POSITIVE | NEGATIVE)) - known
    if not (pair & POSITIVE and pair & NEGATIVE and is_conventional(pair)):
        if not scored:
            return set()
        pair = {key for key, _ in tally.most_common(2)}
    extras = tally.keys() - pair - known
    rows = sum(tally[key] for key in extras)
    is_lone = rows == 1 and tally.total() > 4
    looks_wrong = scored or any(not is_number(key) for key in extras - shared)
    return extras if rows <= _RARE * tally.total() or (is_lone and looks_wrong) else set()


def _on_odd_edge_rows(columns: Columns, names: list[str], tallies: dict[str, Tally]) -> set[str]:
    """The truth of first or last rows that are like no other: units above, or figures below."""
    truth, texts = tallies[names[0]], [columns.texts[name] for name in names]
    everywhere = sum((tallies[name] for name in names), Counter[str]())

    def keys_in(row: int) -> list[str]:
        return [label_key(column.texts[column.codes[row]]) for column in texts]

    def is_alone(keys: list[str]) -> bool:
        own, *guesses = keys
        has_known_guess = any(key != own and truth[key] for key in guesses)
        return everywhere[own] == keys.count(own) and not has_known_guess

    rows = columns.rows
    ends = range(min(rows, _EDGE_ROWS)), range(rows - 1, max(-1, rows - 1 - 2 * _EDGE_ROWS), -1)
    edges = ((keys for row in end if (keys := keys_in(row))[0]) for end in ends)
    alone = [keys for edge in edges for keys in takewhile(is_alone, edge)]
    usual = truth.keys() - {keys[0] for keys in alone}
    if is_conventional(truth):
        return set()
    if truth.total() < 5 or 3 * len(alone) > truth.total() or len(usual) < 2:
        return set()
    return {keys[0] for keys in alone if _is_odd(keys, usual, truth)}


def _is_odd(keys: list[str], usual: set[str], truth: Tally) -> bool:
    """A class with one case is nothing strange, unless it is unlike the others."""
    own, numbers = keys[0], [float(key) for key in usual if is_number(key)]
    has_few_classes = 2 * len(usual) <= truth.total()
    if len(numbers) == len(usual):
        if not is_number(own):
            return True
        return "." in own or not min(numbers) - 1 <= float(own) <= max(numbers) + (
            1 if has_few_classes else len(usual)
        )
    if is_number(own) and not numbers:
        return has_few_classes
    has_own_prediction = len(keys) == 1 or any(key != own for key in keys[1:])
    return bool(_UNITS.fullmatch(own)) or (has_own_prediction and has_few_classes)
