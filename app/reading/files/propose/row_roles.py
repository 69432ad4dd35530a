"""Roles that describe a row, such as its count or its id. Every unused column is weighed for each.

A call that names its truth and its predictions never has its estimate changed by a guess: it gets
the question instead.
"""

from dataclasses import replace

from ....options.files import COLUMN_ROLES, NO_COLUMN, FileOptions
from ....problem import Problem, listed
from ....text import headings
from ....text.labels import NEGATIVE, POSITIVE, text_key
from ....text.patterns import TOGETHER
from ..columns import Columns
from ..plan import Role, Roles
from ..sources.joined import JoinedTable
from ..sources.table import Table
from .evidence import PLAUSIBLE, PROPOSED, SURE, Evidence, weigh
from .profile import Column
from .readings import Reading
from .rows import RowView

_GUESSED: tuple[Role, ...] = ("split", "model", "count", "weight", "cluster")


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
    for role in _GUESSED:
        if not getattr(options, role):
            weighed = [weigh(role, x, rows) for x in free if x.name not in taken]
            found = _likeliest(role, [x for x in weighed if x.points >= PLAUSIBLE], rows, options)
            chosen[role] = found.column.name if found else None
            reasons |= {found.column.name: found.reason} if found else {}
        taken |= {*_parts(chosen[role])}
        rows.within += _parts(chosen[role]) if role in ("split", "model") else ()
    unused = [x for x in free if x.name not in taken]
    pooling: tuple[Role, ...] = ("run", "dataset")
    return replace(
        roles,
        **chosen,  # type: ignore[arg-type]
        pair_by=_pair_by(rows, options) if chosen["model"] else (),
        pooled=tuple(
            x.name for x in unused for role in pooling if weigh(role, x, rows).points >= PROPOSED
        ),
        alike=()
        if chosen["cluster"] or options.cluster
        else tuple(x.name for x in unused if _is_a_site(x)),
        reasons=reasons,
    )


def _named(table: Table, role: str, options: FileOptions) -> str | None:
    name = getattr(options, role)
    if not name or name == NO_COLUMN:
        return None
    return TOGETHER.join(table.find_each(name, role)) if role == "model" else table.find(name, role)


def _parts(name: str | None) -> tuple[str, ...]:
    return tuple(name.split(TOGETHER)) if name else ()


def _likeliest(
    role: Role, plausible: list[Evidence], rows: RowView, options: FileOptions
) -> Evidence | None:
    """The column that surely has the role. If one only may have it, that is asked."""
    if not plausible:
        return None
    size = rows.sample.distinct if role == "cluster" else len  # the coarsest id holds the others
    best, *rest = sorted(plausible, key=lambda x: (-min(SURE, x.points), size(x.column.name)))
    rest = [x for x in rest if not x.column.mirrors(best.column)]
    is_explicit = options.truth and (options.predicted or options.probabilities)
    if best.points >= SURE and (role == "cluster" or not (rest or is_explicit)):
        return best
    together = [best, *(x for x in rest if role == "model" and x.points >= PROPOSED)]
    name = TOGETHER.join(x.column.name for x in plausible if x in together)
    answers = [name, NO_COLUMN] if best.points >= PROPOSED else [NO_COLUMN, name]
    code = "which_subject" if best.column.words == {"subject"} else f"which_{role}"
    raise Problem.choice(
        code, role, [*answers, *(x.column.name for x in rest if x not in together)], column=name
    )


def _pair_by(rows: RowView, options: FileOptions) -> tuple[str, ...]:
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
    return (*ids, *(x for x in repeats if x not in (*ids, *rows.within))) if ids else ()


def _is_a_site(column: Column) -> bool:
    """Its rows may well be alike, but it is never assumed to be a cluster."""
    is_named = column.says(headings.SITES) or (
        column.says(headings.CASES) and column.is_named_as_an_id
    )
    return is_named and 1 < column.distinct < len(column.cells) / 2


def part_to_evaluate(columns: Columns, roles: Roles, options: FileOptions) -> str | None:
    if not roles.split:
        return None
    parts = {text_key(text): text for text in columns.texts[roles.split].texts if text.strip()}
    if text_key(options.part) in parts:
        return parts[text_key(options.part)]
    words = {key: {*headings.plain_words(key.removesuffix("set"))} for key in parts}
    held_out = (
        [key for key in parts if words[key] & kind]
        for kind in (headings.TESTING, headings.HELD_OUT)
    )
    likely = next(
        filter(None, held_out), [key for key in parts if not words[key] & headings.TRAINING]
    )
    if len(likely) == 1 and not options.part:
        return parts[likely[0]]
    flagged = NEGATIVE if Column(roles.split, []).says(headings.TRAINING) else POSITIVE
    order = sorted(parts, key=lambda key: (key not in likely, key not in flagged))
    names = [parts[key] for key in order]
    raise Problem.choice("which_part", "part", names, choices=listed(names))
