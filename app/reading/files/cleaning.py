"""Which rows count. A missing value leaves its row out; a doubtful one is asked about."""

import re
from itertools import takewhile

import numpy as np

from ..choices import Choices
from ..labels import (
    MISSING,
    NEGATIVE,
    POSITIVE,
    is_conventional,
    is_number,
    is_total,
    label_key,
)
from ..problem import Problem, listed
from .columns import Labels, Mask, Scores
from .table import Table

_RARE = 0.02
_EDGE_ROWS = 10
_NO_VALUE = re.compile(r"[-–—.?:_*]+|#.*[!?]|\\n|n\.a\.?")
_UNITS = re.compile(r"[(\[].*[)\]]|class|label|category|text|string")
Tally = dict[str, int]


def usable_rows(
    table: Table,
    truth: Labels,
    models: list[Labels | Scores],
    group: Labels | None,
    choices: Choices,
) -> Mask:
    classes = [truth, *(model for model in models if isinstance(model, Labels))]
    scores = [model for model in models if isinstance(model, Scores)]
    kept = _not_missing(classes, choices)
    if group:
        kept &= _not_missing([group], choices)
    for row, name, word in _summary_rows(table, truth, kept):
        if choices.stray == "ask":
            raise _stray(table, name, row, [word])
        # Keeping odd classes does not extend to a line that calls itself a total.
        kept[row] = choices.stray == "keep" and "total" not in word.lower()
    for column in scores:
        counted = np.flatnonzero(kept[column.stray_rows])
        if counted.size and choices.stray != "drop":
            at = int(counted[0])
            row, text = int(column.stray_rows[at]), column.stray_text[at]
            raise _stray(table, column.name, row, [text], "stray_score")
        kept &= ~np.isnan(column.values)
    if choices.stray != "keep" and kept.any():
        _leave_out_stray_labels(table, classes, kept, choices, two_expected=bool(scores))
        if group:
            _leave_out(table, group, _mistyped(group.tally(kept)), kept, choices)
    if not kept.any():
        raise Problem("no_rows", "file")
    return kept


def _stray(
    table: Table, column: str, row: int, values: list[str], code: str = "stray_label"
) -> Problem:
    line = str(table.first_line + row)
    return Problem(code, "stray", column=column, line=line, value=listed(values, 5))


def _leave_out_stray_labels(
    table: Table, classes: list[Labels], kept: Mask, choices: Choices, two_expected: bool
) -> None:
    tallies = [column.tally(kept) for column in classes]
    edge_rows = _odd_edge_rows(classes, tallies, kept)
    headings = [label_key(column.name) for column in classes]
    header_repeats = all(x in tally for x, tally in zip(headings, tallies, strict=True))
    for labels, tally, heading in zip(classes, tallies, headings, strict=True):
        strays = _stray_labels(tally, tallies, two_expected)
        strays |= {labels.keys[labels.codes[row]] for row in edge_rows}
        if header_repeats and len(tally) > 2 and not is_number(heading):
            strays.add(heading)
        if len(tallies[0]) == 2 and is_conventional(tallies[0]) and not is_conventional(tally):
            # Words such as "unsure", predicted for yes-or-no truth.
            answers = {key for key in tally if key in POSITIVE | NEGATIVE}
            strays |= {
                key for key in tally if answers and key not in answers and not is_number(key)
            }
        _leave_out(table, labels, strays, kept, choices)


def _leave_out(
    table: Table, labels: Labels, strays: set[str], kept: Mask, choices: Choices
) -> None:
    if not strays:
        return
    rows = labels.rows_of(strays) & kept
    if choices.stray == "ask" and rows.any():
        row = int(rows.argmax())
        in_order = dict.fromkeys([labels.keys[labels.codes[row]], *sorted(strays)])
        raise _stray(table, labels.name, row, [labels.spellings[key][0] for key in in_order])
    kept &= ~rows


def _summary_rows(table: Table, truth: Labels, kept: Mask) -> list[tuple[int, str, str]]:
    """The closing rows that start with a word such as Total or Mean, in whichever column."""
    found, actual = [], truth.tally(kept)
    for row, cells in reversed(table.last_rows(kept.size, _EDGE_ROWS).items()):
        if not kept[row]:
            continue
        named = zip(table.columns, cells, strict=False)
        column, text = next(((name, x.strip()) for name, x in named if x and x.strip()), ("", ""))
        key = label_key(text)
        if not is_total(key) or actual.get(key, 0) > 1 or table.sample[column].count(text) > 1:
            break
        found.append((row, column, text))
    return found[::-1]


def _not_missing(columns: list[Labels], choices: Choices) -> Mask:
    """NA and its like are missing beside numbers or yes/no; beside words they may be a class."""
    others = ([key for key in column.keys if key and key not in MISSING] for column in columns)
    clear = all(all(map(is_number, keys)) or is_conventional(keys) for keys in others)
    kept = np.ones(columns[0].codes.size, bool)
    for column in columns:
        doubtful = [key for key in column.keys if key in MISSING]
        if doubtful and not clear and choices.na == "ask":
            raise Problem(
                "which_na", "na", column=column.name, value=column.spellings[doubtful[0]][0]
            )
        kept &= column.codes != 0
        if doubtful and choices.na != "class":
            kept &= ~column.rows_of(set(doubtful))
    return kept


def _stray_labels(tally: Tally, tallies: list[Tally], two_expected: bool) -> set[str]:
    """Subtotals, marks for "no value", a class with a slip of punctuation, a rare third class."""
    n = sum(tally.values())
    in_every_column = set.intersection(*map(set, tallies)) if len(tallies) > 1 else set()
    has_plus = any("+" in other for other in tallies)
    strays = {
        key
        for key, count in tally.items()
        if (
            is_total(key)
            and count <= max(1, n // 10)
            and len(tally) > 2
            and key not in in_every_column
        )
        or (_NO_VALUE.fullmatch(key) and not (key == "-" and has_plus))
    } | _mistyped(tally)
    pair = {key for key in tally if key in POSITIVE | NEGATIVE} - strays
    if not (pair & POSITIVE and pair & NEGATIVE and is_conventional(pair)):
        commonest = sorted(tally, key=tally.__getitem__)[-2:]
        pair = set(commonest) if two_expected else set(tally)
    extras = tally.keys() - pair - strays
    extra_rows = sum(tally[key] for key in extras)
    words = {key for key in extras - in_every_column if not is_number(key)}
    lone_word = extra_rows == 1 and n > 4 and (two_expected or bool(words))
    return strays | extras if extra_rows <= _RARE * n or lone_word else strays


def _mistyped(tally: Tally) -> set[str]:
    """Labels that differ from a much commoner one only by punctuation at an end."""
    return {key for key, count in tally.items() if tally.get(key.strip(".,;:*`"), 0) > 4 * count}


def _odd_edge_rows(columns: list[Labels], tallies: list[Tally], kept: Mask) -> list[int]:
    """First or last rows whose labels are no other row's class: units above, or figures below."""
    n, actual = sum(tallies[0].values()), tallies[0]
    if len(columns) < 2 or n < 5 or is_conventional(actual):
        return []

    def labels_in(row: int) -> list[str]:
        return [column.keys[column.codes[row]] for column in columns]

    def is_alone(row: int) -> bool:
        own, *guesses = labels_in(row)
        predicted_elsewhere = sum(tally.get(own, 0) for tally in tallies[1:]) > guesses.count(own)
        known_guess = any(key != own and key in actual for key in guesses)
        return actual[own] == 1 and not predicted_elsewhere and not known_guess

    first, last = int(kept.argmax()), kept.size - 1 - int(kept[::-1].argmax())
    ends = (
        range(first, min(first + _EDGE_ROWS, last)),
        range(last, max(last - _EDGE_ROWS, first), -1),
    )
    alone = [row for end in ends for row in takewhile(is_alone, (row for row in end if kept[row]))]
    usual = actual.keys() - {labels_in(row)[0] for row in alone}

    kinds = {*map(is_number, usual)}

    def is_odd(row: int) -> bool:
        """A class with one case is nothing strange, unless it is unlike the others."""
        own = labels_in(row)
        if usual <= {"0", "1"} and own[0] == str(actual.get("1", 0)) != "2":
            return True  # the sum of the column
        if kinds == {True} and is_number(own[0]):
            return float(own[0]) > max(n, 2 * max(map(float, usual)))
        unlike = any(is_number(key) not in kinds for key in own) and 2 * len(usual) <= n
        return len(usual) > 1 and (unlike or all(map(_UNITS.fullmatch, own)))

    return [row for row in alone if is_odd(row)] if 3 * len(alone) <= n else []
