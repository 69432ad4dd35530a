"""Cells that hold a number for each class or label: logits, probabilities, one-hot or multi-hot."""

from collections.abc import Collection

from ....options.files import FileOptions
from ....settings import Limits
from ....text.headings import hint_of
from ....text.patterns import WILDCARD
from .layout import named_columns
from .spread import SpreadTable, element_name, elements_of
from .table import Table

_FLAGS = {"0": 0, "0.": 0, "0.0": 0, "false": 0, "1": 1, "1.": 1, "1.0": 1, "true": 1}


def with_vectors_spread(table: Table, options: FileOptions, limits: Limits) -> Table:
    """Only in columns that are named, or whose heading says that they matter: not embeddings."""
    asked = {name.removesuffix(element_name("", WILDCARD)) for name in named_columns(options)}
    hinted = [name for name in table.lists if hint_of(name) not in ("", "bookkeeping")]
    lengths, room = {}, limits.max_columns
    for name in dict.fromkeys([*sorted(asked & table.lists.keys()), *hinted]):
        length = _common_length(table.lists[name], options)
        if 2 <= length <= min(room, limits.max_classes):
            lengths[name], room = length, room - length
    return SpreadTable(table, lengths) if lengths else table


def _common_length(cells: list[str], options: FileOptions) -> int:
    """0 unless all are vectors of one length. Other whole numbers are sets of class numbers."""
    vectors = [elements_of(cell) for cell in cells if cell.strip()]
    if len({*map(len, vectors)}) != 1:
        return 0
    elements = {element.lower() for vector in vectors for element in vector}
    if not elements <= _FLAGS.keys():
        return len(vectors[0]) if any("." in element for element in elements) else 0
    is_one_hot = all(sum(_FLAGS[x.lower()] for x in vector) == 1 for vector in vectors)
    return len(vectors[0]) if is_one_hot or options.sets != "no" else 0


def with_vectors_named(options: FileOptions, columns: Collection[str]) -> FileOptions:
    """A column that has been spread is still known by its own name."""

    def is_spread(name: str) -> bool:
        return name not in columns and element_name(name, 0) in columns

    def renamed(name: str) -> str:
        return element_name(name, WILDCARD) if is_spread(name) else name

    named = {
        "truth": renamed(options.truth),
        "predicted": [
            *map(renamed, (*filter(is_spread, options.probabilities), *options.predicted))
        ],
        "probabilities": [name for name in options.probabilities if not is_spread(name)],
    }
    return options.model_copy(update=named)
