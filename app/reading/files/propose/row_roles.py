"""Roles that describe a row, such as its count or its id. Every unused column is weighed for each.

A call that names its truth and its predictions never has its estimate changed by a guess: it gets
the question instead.
"""

from dataclasses import replace

from ....options.files import COLUMN_ROLES, JOINT_ROLES, NO_COLUMN, FileOptions
from ....problem import Problem
from ....text import headings
from ....text.patterns import TOGETHER
from ..plan import Role, Roles
from ..sources.joined import JoinedTable
from ..sources.table import Table
from .evidence import PLAUSIBLE, PROPOSED, SURE, Evidence, weigh
from .profile import Column
from .readings import Reading
from .rows import RowView

_GUESSED: tuple[Role, ...] = ("split", "model", "dataset", "run", "count", "weight", "cluster")


def possible_ids(reading: Reading, roles: Roles, options: FileOptions) -> list[str]:
    """Columns that will be read in full, to see whether they repeat."""
    sample, taken = reading.view.sample, {*roles.used()}
    free = [column for name, column in sample.columns.items() if name not in taken]
    ids = RowView(sample, reading.truth, reading.models, free).ids
    return [x.name for x in ids if not options.cluster or x.is_named_as_an_id]


def add_row_roles(reading: Reading, roles: Roles, options: FileOptions) -> Roles:
    sample = reading.view.sample
    chosen = {role: _named(sample.table, role, options) for role in COLUMN_ROLES}
    if chosen["group"] and (roles.sets or roles.wide_labels):
        raise Problem("groups_of_sets", "group")
    taken = {
        *roles.used(),
        *(x for role, name in chosen.items() for x in _parts(name) if role != "group"),
    }
    free = [column for name, column in sample.columns.items() if name not in taken]
    rows, reasons = RowView(sample, reading.truth, reading.models, free), {**roles.reasons}
    pooled: list[str] = []
    for role in _GUESSED:
        if not getattr(options, role):
            weighed = [weigh(role, x, rows) for x in free if x.name not in taken]
            plausible = [x for x in weighed if x.points >= PLAUSIBLE]
            if role == "dataset":
                groups = _parts(chosen["group"])
                kept = [x for x in plausible if _is_explicit(options) or x.column.name in groups]
                pooled = [x.column.name for x in kept if x.points >= PROPOSED]
                plausible = [x for x in plausible if x not in kept]
            found = _likeliest(role, plausible, rows, options)
            chosen[role] = TOGETHER.join(x.column.name for x in found) or None
            reasons |= {x.column.name: x.reason for x in found}
        taken |= {*_parts(chosen[role])}
        rows.within += _parts(chosen[role]) if role in ("split", "model", "dataset") else ()
        rows.datasets = _parts(chosen["dataset"])
    unused = [x for x in free if x.name not in taken]
    return replace(
        roles,
        **chosen,  # type: ignore[arg-type]
        pair_by=_pair_by(rows, options, chosen) if chosen["model"] else (),
        case_id=chosen["cluster"] or _an_id(rows) if options.tune and chosen["split"] else None,
        pooled=tuple(pooled),
        alike=()
        if chosen["cluster"] or options.cluster
        else tuple(x.name for x in unused if _is_a_site(x)),
        reasons=reasons,
    )


def _named(table: Table, role: str, options: FileOptions) -> str | None:
    name = getattr(options, role)
    if not name or name == NO_COLUMN:
        return None
    return (
        TOGETHER.join(table.find_each(name, role))
        if role in JOINT_ROLES
        else table.find(name, role)
    )


def _parts(name: str | None) -> tuple[str, ...]:
    return tuple(name.split(TOGETHER)) if name else ()


def _is_explicit(options: FileOptions) -> bool:
    return bool(options.truth and (options.predicted or options.probabilities))


def _an_id(rows: RowView) -> str | None:
    """Row numbers that start again in each part are none."""
    ids = (x for x in rows.ids if x.is_named_as_an_id and not x.counts_up)
    return next((x.name for x in ids), None)


def _likeliest(
    role: Role, plausible: list[Evidence], rows: RowView, options: FileOptions
) -> list[Evidence]:
    """The columns that surely have the role. If one only may have it, that is asked."""
    if not plausible:
        return []
    size = rows.sample.distinct if role == "cluster" else len  # the coarsest id holds the others
    best, *rest = sorted(plausible, key=lambda x: (-min(SURE, x.points), size(x.column.name)))
    rest = [x for x in rest if not x.column.mirrors(best.column)]
    # Neither clusters nor runs change the estimate.
    if best.points >= SURE and (role == "cluster" or not (rest or _is_explicit(options))):
        return [best]
    if role == "run" and all(x.points >= SURE for x in (best, *rest)):
        return [x for x in plausible if x in (best, *rest)]
    together = [best, *(x for x in rest if role in JOINT_ROLES and x.points >= PROPOSED)]
    name = TOGETHER.join(x.column.name for x in plausible if x in together)
    answers = [name, NO_COLUMN] if best.points >= PROPOSED else [NO_COLUMN, name]
    code = "which_subject" if best.column.words == {"subject"} else f"which_{role}"
    raise Problem.choice(
        code, role, [*answers, *(x.column.name for x in rest if x not in together)], column=name
    )


def _pair_by(rows: RowView, options: FileOptions, chosen: dict[str, str | None]) -> tuple[str, ...]:
    """Every id counts: a patient may have several images."""
    table, columns = rows.sample.table, rows.sample.columns.values()
    ids = [x.name for x in columns if x.is_named_as_an_id and not x.has_fractions]
    ids = [
        x for x in ids if x not in rows.within and rows.sample.distinct(x) < rows.sample.filled(x)
    ]
    ids = [x for x in ids if x != rows.truth.name] or [x.name for x in [rows.case_id] if x]
    if isinstance(table, JoinedTable) and table.id:
        ids = [table.id]
    elif options.id:
        ids = [] if options.id == NO_COLUMN else [table.find(options.id, "id")]
    repeats = [
        x.name for x in columns if x.says_only(headings.REPEATS, headings.IDS | headings.FOLDS)
    ][:1]
    repeats = [x for x in repeats if x not in rows.within]
    apart = *_parts(chosen["run"]), *_parts(chosen["dataset"]), *repeats
    return tuple(dict.fromkeys([*ids, *apart])) if ids else ()


def _is_a_site(column: Column) -> bool:
    """Its rows may well be alike, but it is never assumed to be a cluster."""
    is_named = column.says(headings.SITES) or (
        column.says(headings.CASES) and column.is_named_as_an_id
    )
    return is_named and 1 < column.distinct < len(column.cells) / 2
