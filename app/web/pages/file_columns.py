"""Each file's columns as the page shows them: the first rows, under a menu of roles."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ...explain.language import Language
from ...explain.roles import REASONS, ROLE_NAMES
from ...options.files import COLUMN_ROLES, JOINT_ROLES, FileOptions
from ...reading.files.plan import Roles
from ...reading.files.planning import Draft
from ...reading.files.sources.joined import JoinedTable, names_once_joined
from ...reading.files.sources.table import Table
from ...text.patterns import TOGETHER

_ROWS_SHOWN = 3
_ALWAYS_SHOWN = 14
"""Past so many columns, the unused ones are folded away."""
_MEMBERS_LISTED = 12


@dataclass(frozen=True, slots=True)
class ColumnCard:
    name: str
    """As the options name it."""
    heading: str
    cells: list[str]
    role: str
    otherwise: str
    """What the menu calls having no role."""
    reason: str
    is_folded: bool


def column_cards(draft: Draft, state: FileOptions, lang: Language) -> list[list[ColumnCard]]:
    """For each file that could be opened."""
    if not draft.first_table:
        return []
    first, truth = draft.first_table, draft.truth_table
    files = [(first, {name: name for name in first.places})]
    files += [(truth, names_once_joined(first, truth))] if truth else []
    joined = draft.table if isinstance(draft.table, JoinedTable) else None
    ids = (joined.id, joined.truth_id) if joined else (None, None)
    matches = lang.say("Id that matches the rows")
    return [
        [
            replace(card, otherwise=matches) if card.heading == own_id else card
            for card in _cards(table, names, draft.roles, state, lang)
        ]
        for (table, names), own_id in zip(files, ids, strict=False)
    ]


def _cards(
    table: Table, names: Mapping[str, str], roles: Roles | None, state: FileOptions, lang: Language
) -> Iterator[ColumnCard]:
    """`names` has each heading's name in the options. A family gets a card before its members."""
    given, families = _roles_by_column(roles, state), roles.families() if roles else {}
    family_of = {member: name for name, members in families.items() for member in members}
    owner_of = {
        x: one.name for one in (roles.predictions if roles else ()) for x in one.score_columns
    }
    reasons = {**roles.reasons} if roles else {}
    cells = {names[x]: [_plain(cell) for cell in table.sample[x][:_ROWS_SHOWN]] for x in names}
    unused = lang.say("Not used")
    for place, (heading, name) in enumerate(names.items()):
        family = family_of.get(name)
        if family and name == families[family][0]:
            rows = zip(
                *(cells.get(x, []) for x in families[family][:_MEMBERS_LISTED]), strict=False
            )
            reason = lang.say(REASONS["for_each_class"])
            yield ColumnCard(
                family, family, [*map(", ".join, rows)], given[family], unused, reason, False
            )
        if family and len(families[family]) > _MEMBERS_LISTED:
            continue
        role, owner = given.get(name, ""), family or owner_of.get(name)
        is_the_users = role and name in (*state.predicted, getattr(state, role, None))
        reason = lang.say(REASONS[reasons[name]]) if name in reasons and not is_the_users else ""
        otherwise = lang.say("Part of “{name}”", name=owner) if owner and not role else unused
        is_doubted = bool(roles and name in roles.passed_over)
        is_folded = not (role or is_doubted) and (place >= _ALWAYS_SHOWN or bool(family))
        yield ColumnCard(name, heading, cells[name], role, otherwise, reason, is_folded)


def _plain(cell: str) -> str:
    """In a workbook, every number is a float."""
    return cell.removesuffix(".0") if cell[:-2].isdigit() else cell


def _roles_by_column(roles: Roles | None, state: FileOptions) -> dict[str, str]:
    """Those that apply or are proposed or, if the reader did not get that far, that were chosen."""
    found = dict.fromkeys(state.probabilities, "probabilities") if not roles else {}
    for role in COLUMN_ROLES:
        name = getattr(roles, role, None) or getattr(state, role)
        found |= dict.fromkeys(name.split(TOGETHER) if role in JOINT_ROLES else [name], role)
    predicted = [one.name for one in roles.predictions] if roles else state.predicted
    return found | dict.fromkeys(predicted, "predicted") | {(roles or state).truth: "truth"}


def role_options(lang: Language) -> list[tuple[str, str]]:
    return [(role, lang.say(words)) for role, words in ROLE_NAMES.items()]
