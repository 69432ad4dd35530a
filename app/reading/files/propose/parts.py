"""Which part of the data is evaluated, and which one thresholds are tuned on."""

from ....options.files import NO_COLUMN, FileOptions
from ....problem import Problem, listed
from ....text import headings
from ....text.labels import NEGATIVE, POSITIVE, text_key
from ..columns import Columns
from ..plan import Roles
from .profile import Column


def _parts_of(columns: Columns, roles: Roles) -> dict[str, str]:
    texts = columns.texts[roles.split].texts if roles.split else []
    return {text_key(text): text for text in texts if text.strip()}


def _words_of(part: str) -> set[str]:
    return {*headings.plain_words(text_key(part).removesuffix("set"))}


def part_to_evaluate(columns: Columns, roles: Roles, options: FileOptions) -> str | None:
    if not roles.split:
        return None
    parts = _parts_of(columns, roles)
    if text_key(options.part) in parts:
        return parts[text_key(options.part)]
    words = {key: _words_of(key) for key in parts}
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


def validation_parts(parts: list[str]) -> list[str]:
    return [part for part in parts if _words_of(part) & (headings.HELD_OUT - headings.TESTING)]


def part_to_tune_on(
    columns: Columns, roles: Roles, options: FileOptions, evaluated: str | None
) -> str | None:
    """None where the thresholds are picked on the evaluated cases themselves."""
    if options.tune_on and not options.tune and not options.keeps_spare_settings:
        raise Problem("tune_on_needs_tune", "tune_on")
    if not options.tune or options.tune_on == NO_COLUMN:
        return None
    parts = _parts_of(columns, roles)
    if text_key(options.tune_on) in parts:
        chosen = parts[text_key(options.tune_on)]
        return None if chosen == evaluated else chosen
    others = [part for part in parts.values() if part != evaluated]
    likely = validation_parts(others)
    if len(likely) < 2 and not options.tune_on:
        return next(iter(likely), None)
    names = [*dict.fromkeys([*likely, *others, NO_COLUMN])]
    raise Problem.choice("which_tuning_part", "tune_on", names, choices=listed(names))
