"""Which rows count. A missing value leaves its row out; a doubtful one is asked about."""

import numpy as np

from ..choices import Choices
from ..labels import (
    MAX_NAME_LENGTH,
    MISSING,
    NEGATIVE,
    POSITIVE,
    TOTALS,
    is_conventional,
    is_number,
    label_key,
)
from ..problem import Problem
from .columns import Labels, Mask, Scores
from .table import Table

_RARE = 0.02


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
    for column in scores:
        counted = np.flatnonzero(kept[column.stray_rows])
        if counted.size and choices.stray != "drop":
            at = int(counted[0])
            line, text = table.first_line + int(column.stray_rows[at]), column.stray_text[at]
            raise Problem(
                "stray_score",
                "stray",
                column=column.name,
                line=str(line),
                value=text[:MAX_NAME_LENGTH],
            )
        kept &= ~np.isnan(column.values)
    if not kept.any():
        raise Problem("no_rows", "file")
    if choices.stray == "keep":
        return kept

    tallies = [column.tally(kept) for column in classes]
    edge_rows = _odd_edge_rows(classes, tallies, kept)
    for labels, tally in zip(classes, tallies, strict=True):
        strays = _stray_labels(labels.name, tally, two_expected=bool(scores))
        strays |= {labels.keys[labels.codes[row]] for row in edge_rows}
        if not strays:
            continue
        rows = labels.rows_of(strays) & kept
        if choices.stray == "ask":
            at = int(rows.argmax())
            text = labels.spellings[labels.keys[labels.codes[at]]][0]
            line = table.first_line + at
            raise Problem("stray_label", "stray", column=labels.name, line=str(line), value=text)
        kept &= ~rows
    if not kept.any():
        raise Problem("no_rows", "file")
    return kept


def _not_missing(columns: list[Labels], choices: Choices) -> Mask:
    """NA and its like are missing beside numbers or yes/no; beside words they may be a class."""
    others = {key for column in columns for key in column.keys if key and key not in MISSING}
    clear = all(map(is_number, others)) or is_conventional(others)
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


def _stray_labels(name: str, tally: dict[str, int], two_expected: bool) -> set[str]:
    """Totals, a repeated header, a class with a slip of punctuation, or a rare third class."""
    n = sum(tally.values())
    heading = label_key(name)
    strays = {
        key
        for key, count in tally.items()
        if (key.rstrip(":") in TOTALS or (key == heading and not is_number(key)))
        and count <= max(1, n // 10)
        and len(tally) > 2
    }
    strays |= {key for key, count in tally.items() if tally.get(key.strip(".,;:*`"), 0) > 4 * count}
    pair = {key for key in tally if key in POSITIVE | NEGATIVE}
    if not (pair & POSITIVE and pair & NEGATIVE and is_conventional(pair)):
        commonest = sorted(tally, key=tally.__getitem__)[-2:]
        pair = set(commonest) if two_expected else set(tally)
    extras = tally.keys() - pair - strays
    extra_rows = sum(tally[key] for key in extras)
    lone_word = extra_rows == 1 and n > 4 and (two_expected or not any(map(is_number, extras)))
    return strays | extras if extra_rows <= _RARE * n or lone_word else strays


def _odd_edge_rows(columns: list[Labels], tallies: list[dict[str, int]], kept: Mask) -> list[int]:
    """A first or last row whose labels occur nowhere else: units above, or sums below."""
    n = sum(tallies[0].values())
    if len(columns) < 2 or n < 5:
        return []
    odd = []
    for row in (int(kept.argmax()), kept.size - 1 - int(kept[::-1].argmax())):
        own = [column.keys[column.codes[row]] for column in columns]
        alone = all(sum(tally.get(key, 0) for tally in tallies) == own.count(key) for key in own)
        usual = {key: count for key, count in tallies[0].items() if key != own[0]}
        is_sum = usual.keys() <= {"0", "1"} and own[0] == str(usual.get("1", 0)) != "2"
        few_classes = 2 * len(usual) <= n if len(set(own)) > 1 else 6 * len(usual) <= n
        if alone and (is_sum or (few_classes and len(usual) > 1)):
            odd.append(row)
    return odd
