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
_NO_VALUE = re.compile(r"[-–—.?:_*]+|#.*[!?]|\\n|n\.a\.?|nat")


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
    for row, word in _summary_rows(table, kept).items():
        if choices.stray == "ask":
            raise _stray(table, truth.name, row, [word])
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
        strays = _stray_labels(tally, two_expected)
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


def _summary_rows(table: Table, kept: Mask) -> dict[int, str]:
    """Last rows that start with a word such as Total or Mean, in whichever column."""
    found = {}
    for row, cells in table.last_rows(kept.size, _EDGE_ROWS).items():
        place, text = next(((i, x) for i, x in enumerate(cells) if x and x.strip()), (0, ""))
        above = [*table.sample.values()][place]
        if kept[row] and is_total(label_key(text)) and above.count(text.strip()) <= 1:
            found[row] = text.strip()
    return found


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


def _stray_labels(tally: dict[str, int], two_expected: bool) -> set[str]:
    """Subtotals, marks for "no value", a class with a slip of punctuation, a rare third class."""
    n = sum(tally.values())
    strays = {
        key
        for key, count in tally.items()
        if (is_total(key) and count <= max(1, n // 10) and len(tally) > 2)
        or (_NO_VALUE.fullmatch(key) and not (key == "-" and "+" in tally))
    } | _mistyped(tally)
    pair = {key for key in tally if key in POSITIVE | NEGATIVE} - strays
    if not (pair & POSITIVE and pair & NEGATIVE and is_conventional(pair)):
        commonest = sorted(tally, key=tally.__getitem__)[-2:]
        pair = set(commonest) if two_expected else set(tally)
    extras = tally.keys() - pair - strays
    extra_rows = sum(tally[key] for key in extras)
    lone_word = extra_rows == 1 and n > 4 and (two_expected or not any(map(is_number, extras)))
    return strays | extras if extra_rows <= _RARE * n or lone_word else strays


def _mistyped(tally: dict[str, int]) -> set[str]:
    """Labels that differ from a much commoner one only by punctuation at an end."""
    return {key for key, count in tally.items() if tally.get(key.strip(".,;:*`"), 0) > 4 * count}


def _odd_edge_rows(columns: list[Labels], tallies: list[dict[str, int]], kept: Mask) -> list[int]:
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

    def is_odd(row: int) -> bool:
        own = labels_in(row)
        is_sum = usual <= {"0", "1"} and own[0] == str(actual.get("1", 0)) != "2"
        # Among many classes or few rows, a class with one case is nothing strange.
        rows_per_class = 2 if len(set(own)) > 1 else 4
        return is_sum or 1 < len(usual) <= n / rows_per_class

    return [row for row in alone if is_odd(row)] if 3 * len(alone) <= n else []
