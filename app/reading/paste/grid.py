"""What a recogniser finds, and how the headings of its two axes are matched."""

import re
from dataclasses import dataclass, field, replace
from itertools import permutations, takewhile
from typing import Literal

from ...problem import Problem
from ...text.headings import PREDICTED, TRUTH, words_of
from ...text.labels import (
    NEGATIVE,
    POSITIVE,
    is_conventional,
    is_total,
    label_key,
    sought_class,
    word_set,
)

Line = list[str]
COUNT = re.compile(r"[-+−]?[.,]?\d[\d.,'’_٬٫\s]*(?:[eE][-+]?\d+)?%?")
# In a table's headings these words are plain, though in a file's they would not be.
_OF_THE_TRUTH = TRUTH | word_set("target label labels disease condition diagnosis outcome standard")
_OF_THE_MODEL = PREDICTED | word_set("response output")
_WEAK = word_set("label labels outcome")
_YES_OR_NO = {"present": "+", "absent": "-", "+ve": "+", "-ve": "-", "–": "-"}


@dataclass(frozen=True, slots=True)
class Grid:
    cells: list[Line]
    row_labels: Line = field(default_factory=list)
    column_labels: Line = field(default_factory=list)
    row_title: str = ""
    column_title: str = ""
    second_is_positive: bool = False
    """The tool's own rule, where the classes' names do not tell."""
    actual_in: Literal["rows", "columns", ""] = ""
    """Where its format always has the actual classes, whatever the variables are called."""

    def __post_init__(self) -> None:
        width = len(self.column_labels or self.cells[0])
        for number, row in enumerate(self.cells, 1):
            if len(row) != width:
                raise Problem("uneven_rows", row=number, found=len(row), expected=width)


def no_matrix() -> Problem:
    tools = (
        "scikit-learn, NumPy, torch, pandas, PyCM, R, caret, yardstick, mlr, Weka, H2O, "
        "RapidMiner, MATLAB, SPSS, Stata"
    )
    return Problem("no_matrix", tools=tools)


def is_count(cell: str) -> bool:
    return cell.isdigit() or bool(COUNT.fullmatch(cell))


def roles_in(title: str) -> list[str]:
    """Whether a title speaks of the "actual" classes, the "predicted" ones or both, in order."""
    words = words_of(title)
    strong = [word for word in words if word in _OF_THE_TRUTH | _OF_THE_MODEL and word not in _WEAK]
    if not strong and "test" in words:  # y_test holds the truth; a clinical test predicts it
        return ["actual" if {"y", "set", "data"} & {*words} or len(words) > 2 else "test"]
    found = strong or [word for word in words if word in _WEAK]
    return [*dict.fromkeys("predicted" if word in _OF_THE_MODEL else "actual" for word in found)]


def axis_keys(row_labels: Line, column_labels: Line) -> tuple[Line, Line]:
    """Keys that are equal where the two axes name the same class."""
    rows, columns = ([_key(label) for label in axis] for axis in (row_labels, column_labels))
    if not {*rows} & {*columns} - {*filter(is_total, rows)}:
        rows, columns = _as_yes_and_no(rows), _as_yes_and_no(columns)
    classes = ([key for key in keys if not is_total(key)] for keys in (rows, columns))
    if not all(len(keys) <= 2 and is_conventional(keys) for keys in classes):
        return rows, columns
    sides = dict.fromkeys(POSITIVE, "+") | dict.fromkeys(NEGATIVE, "-")
    return [sides.get(key, key) for key in rows], [sides.get(key, key) for key in columns]


def _as_yes_and_no(keys: Line) -> Line:
    """A textbook has "Disease" and "No disease" over "positive" and "negative"."""
    classes = [key for key in keys if not is_total(key)]
    is_negated = len(classes) == 2 and any(a in b for a, b in permutations(classes))
    sought = sought_class(*classes) if is_negated else None
    return [("+" if x == sought else "-") if sought and x in classes else x for x in keys]


def _key(label: str) -> str:
    key = label_key(label)
    key = key[:-1] if key.endswith("s") and key[:-1] in POSITIVE | NEGATIVE else key
    return _YES_OR_NO.get(key, key)


def _shared(row_labels: Line, column_labels: Line) -> int:
    rows, columns = axis_keys(row_labels, column_labels)
    return len({key for key in {*rows} & {*columns} if not is_total(key)})


def _without_role_words(labels: Line) -> tuple[Line, str]:
    """ "Predicted: yes" is the class "yes" on an axis called "Predicted"."""
    classes = [label for label in labels if not is_total(label_key(label))]
    split = [re.split(r"[\s:_=()]+", label.strip()) for label in classes]
    common = [word for word in split[0] if all(word in words for words in split)] if split else []
    roles = [word for word in common if roles_in(word)]
    if not roles:
        return labels, ""
    dropped = {
        *roles,
        *(word for word in common if word.lower() in ("as", "is", "como", "als", "result", "gold")),
    }
    bare = {
        x: " ".join(w for w in words if w and w not in dropped)
        for x, words in zip(classes, split, strict=True)
    }
    return [bare.get(label) or label for label in labels], " ".join(roles)


def _common_start(labels: Line) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*labels, strict=False))
    return "".join(letters[0] for letters in alike)


def _without_common_ends(labels: Line) -> tuple[Line, str]:
    """The same for scripts without spaces."""
    classes = [label for label in labels if not is_total(label_key(label))]
    start, end = _common_start(classes), _common_start([x[::-1] for x in classes])[::-1]
    if len(classes) > 1 and roles_in(start):
        return [label.removeprefix(start) for label in labels], start
    if len(classes) > 1 and roles_in(end):
        end = end.removeprefix("性")  # it ends the words for positive and negative
        return [label.removesuffix(end) for label in labels], end
    return labels, ""


def _without_remarks(labels: Line) -> tuple[Line, str]:
    """One axis may say "0 (fail)" where the other says "0"."""
    return [re.sub(r" \(.*\)$", "", label) for label in labels], ""


def with_plain_labels(grid: Grid) -> Grid:
    """Moves words such as "Predicted" from the labels to the titles, if the axes then agree."""
    best, most = grid, _shared(grid.row_labels, grid.column_labels)
    has_one_axis = not (grid.row_labels and grid.column_labels)
    for simplified in (_without_role_words, _without_common_ends, _without_remarks):
        (rows, of_rows), (columns, of_columns) = map(
            simplified, (grid.row_labels, grid.column_labels)
        )
        shared = _shared(rows, columns)
        if shared > most or (has_one_axis and best is grid and (of_rows or of_columns)):
            most = shared
            best = replace(
                grid,
                row_labels=rows,
                column_labels=columns,
                row_title=of_rows or grid.row_title,
                column_title=of_columns or grid.column_title,
            )
    return best


def axes_agree(row_labels: Line, column_labels: Line) -> bool:
    """Whether both name at least one class, once words such as "Predicted" are set aside."""
    plain = with_plain_labels(Grid([column_labels], row_labels, column_labels))
    return _shared(plain.row_labels, plain.column_labels) > 0


def corner_titles(corner: str, above: str) -> tuple[str, str]:
    """The titles of the rows and the columns, from a corner such as "Actual \\ Predicted"."""
    if (arrow := corner.find("→")) >= 0 and "↓" in corner[arrow:]:
        return corner[arrow:], corner[:arrow]
    rows, *columns = re.split(r"[\\/↓]| vs\.? ", corner, maxsplit=1)
    return rows, " ".join(columns) if columns and roles_in(columns[0]) else above
