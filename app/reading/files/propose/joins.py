"""Which columns match the predictions with the truth in a second file."""

from itertools import product
from typing import NamedTuple

import polars as pl

from ....options.files import NO_COLUMN, FileOptions
from ....problem import Problem
from ....text.headings import CASES, IDS, ITEMS
from ..sources.joined import JoinedTable
from .profile import Column
from .sample import Sample, count_distinct

_MOST_IDS = 6
_MARGIN = 2


class _Match(NamedTuple):
    points: int
    own: str
    theirs: str


def join(first: Sample, truth: Sample, options: FileOptions) -> JoinedTable:
    """Without a pair of columns that share their values, the rows are matched in order."""
    if NO_COLUMN in (options.id, options.truth_id):
        return JoinedTable(first.table, truth.table, None, is_a_guess=False)
    own = [first.table.find(options.id, "id")] if options.id else _possible_ids(first, False)
    theirs = _possible_ids(truth, True)
    if options.truth_id or options.id in truth.columns:
        theirs = [truth.table.find(options.truth_id or options.id, "truth_id")]
    if options.id and len(theirs) == 1:
        return JoinedTable(first.table, truth.table, (own[0], theirs[0]), is_a_guess=False)
    matches = [x for pair in product(own, theirs) if (x := _match(first, truth, *pair))]
    if not matches:
        return _without_a_match(first, truth, own, theirs, options)
    best, *rivals = sorted(matches, key=lambda match: -match.points)
    is_plain = best.own == best.theirs and _is_headed_as_an_id(first.columns[best.own])
    table = JoinedTable(first.table, truth.table, best[1:], is_a_guess=not is_plain)
    for rival in rivals:
        is_close = best.points - rival.points < _MARGIN
        if is_close and not table.matches_like(JoinedTable(first.table, truth.table, rival[1:])):
            answers = [*dict.fromkeys([*(x.own for x in (best, *rivals)), NO_COLUMN])]
            raise Problem("which_id", "id", answers=answers, proposal=table.fields)
    return table


def _without_a_match(
    first: Sample, truth: Sample, own: list[str], theirs: list[str], options: FileOptions
) -> JoinedTable:
    """Ids that both files have, but that match nowhere, are a fault and no cause to go by order."""
    headed = [x for x in own if _is_headed_as_an_id(first.columns[x])]
    if shared := [name for name in headed if name in truth.columns]:
        return JoinedTable(first.table, truth.table, (shared[0], shared[0]))
    table = JoinedTable(first.table, truth.table, None)
    if options.id or (headed and any(_is_headed_as_an_id(truth.columns[x]) for x in theirs)):
        raise Problem.choice("which_id", "id", [NO_COLUMN, *own])
    return table


def _is_headed_as_an_id(column: Column) -> bool:
    return column.says((IDS | CASES | ITEMS) - {"unnamed", "index", "idx", "row"})


def _possible_ids(sample: Sample, must_be_unique: bool) -> list[str]:
    """A model's rows may repeat an id, and the truth's may not."""
    possible = [
        x
        for x in sample.columns.values()
        if not x.has_fractions and x.distinct > 2
        if x.distinct > 0.9 * len(x.cells)
        or (not must_be_unique and (x.distinct > 10 or _is_headed_as_an_id(x)))
    ]
    return [x.name for x in sorted(possible, key=lambda x: not _is_headed_as_an_id(x))[:_MOST_IDS]]


def _match(first: Sample, truth: Sample, own: str, theirs: str) -> _Match | None:
    ids, known = first.distinct(own), truth.distinct(theirs)
    if known < truth.filled(theirs):
        return None
    either = count_distinct(pl.concat([first.hashes(own), truth.hashes(theirs)])["0"].drop_nulls())
    shared = (ids + known - either) / max(1, min(ids, known))
    if shared < 0.5:
        return None
    has_few_values = 2 * ids <= first.filled(own)
    a, b = first.columns[own], truth.columns[theirs]
    points = (
        2 * (shared > 0.9)
        + 2 * (own == theirs and not own.isdigit())
        + sum(_is_headed_as_an_id(x) for x in (a, b))
        # Row numbers match whether or not the rows do.
        - sum(2 * (x.counts_up and not _is_headed_as_an_id(x)) for x in (a, b))
        - 3 * (has_few_values and not _is_headed_as_an_id(a))
    )
    return _Match(points, own, theirs) if not (has_few_values and points < 2) else None
