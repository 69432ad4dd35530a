"""Whether 1.250 and 1,250 have decimals or thousands. A column's other values decide."""

import re

import polars as pl

from ...options.files import FileOptions
from ...problem import Problem
from .plan import Roles
from .propose.profile import Column
from .propose.sample import Sample
from .scores import grouped_by, in_ascii
from .sources.table import Table

MARKS = {"point": ".", "comma": ","}


def decimal_marks(sample: Sample, roles: Roles, options: FileOptions) -> dict[str, str]:
    members = (name for family in roles.highest_of.values() for name in family)
    names = [*filter(None, (*roles.score_columns(), *members, roles.count, roles.weight))]
    if options.decimal:
        return dict.fromkeys(names, MARKS[options.decimal])
    table = sample.table
    marks = {roles.count: _mark_of_counts(sample.columns[roles.count])} if roles.count else {}
    # Columns of one family are written alike, so the mark of one that shows it holds for all.
    for family in roles.highest_of.values():
        cells = [cell for name in [*family][:20] for cell in table.sample[name]]
        proven, _ = _evidence(pl.Series(cells, dtype=pl.String), table)
        marks |= dict.fromkeys(family, proven.pop()) if len(proven) == 1 else {}
    return {name: marks.get(name) or _mark_of(table, name) for name in names}


def _mark_of_counts(counts: Column) -> str:
    """Counts are whole, so the mark in 1,200 or 1.200 sets off thousands. In 1.000 it may not."""
    for group_mark, decimal_mark in (",.", ".,"):
        grouped = [x for x in counts.cells if re.search(grouped_by(group_mark), x.strip())]
        has_plain_ones = any(x.strip().isdigit() for x in counts.cells)
        if grouped and (has_plain_ones or any(not x.endswith("000") for x in grouped)):
            return decimal_mark
    return ""


def _mark_of(table: Table, name: str) -> str:
    proven, doubtful = _evidence(pl.Series(table.sample[name], dtype=pl.String), table)
    if len(proven) != 1:
        for batch in table.batches([name], [table.text(name)]):
            marked = batch.to_series().filter(batch.to_series().str.contains_any([".", ",", "٫"]))
            more, example = _evidence(marked, table)
            proven, doubtful = proven | more, doubtful or example
    if doubtful and len(proven) != 1:
        likely = sorted(
            MARKS, key=lambda word: MARKS[word] != ("." if table.point_is_decimal else ",")
        )
        raise Problem.choice("ambiguous_score", "decimal", likely, column=name, value=doubtful)
    return "," if proven == {","} else "."


def _evidence(texts: pl.Series, table: Table) -> tuple[set[str], str | None]:
    """The marks that are seen to be decimal, and a value that could be read either way."""
    numbers = in_ascii(texts)
    proven, doubtful = set(), None
    for mark, other in (".,", ",."):
        ends_in_it = numbers.str.contains(rf"^[-+]?[\d{other}]*[{mark}]\d+(?:[eE][-+]?\d+)?$")
        may_group = numbers.str.contains(grouped_by(mark))
        if mark == "." and table.point_is_decimal:
            may_group &= ~ends_in_it
        if (ends_in_it & ~may_group).any():
            proven.add(mark)
        if (may_group & ~ends_in_it).any():  # as in 1.250.000
            proven.add(other)
        doubtful = doubtful or next(iter(texts.filter(ends_in_it & may_group)), None)
    return proven, doubtful
