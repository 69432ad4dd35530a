"""What a predicted label that the truth never has most likely is. It is only ever proposed."""

import re
from collections.abc import Collection, Set
from difflib import get_close_matches

from ....text.labels import (
    NEGATIVE,
    POSITIVE,
    is_conventional,
    is_number,
    natural_order,
    sought_class,
)

NO_ANSWER = ""
_EXCUSE = re.compile(
    r"error|invalid|unknown|unsure|unclear|uncertain|refus|abstain|fail|pars|timeout|answer|^-1$"
)
_MOST_COMPARED = 200


def meanings(predicted: Collection[str], actual: Set[str], columns: list[str]) -> dict[str, str]:
    """For each key of the predictions that is in doubt: the class that it respells, or NO_ANSWER.

    A key that plainly is one more class is left out. `columns` has the keys in the order of their
    columns, where each class has one.
    """
    sides = POSITIVE | NEGATIVE if is_conventional(actual) else frozenset()
    unknown = [key for key in predicted if key not in actual and key not in sides]
    are_numbers = all(map(is_number, predicted))
    if len(unknown) == len(predicted):
        in_order = dict(zip(columns, sorted(actual, key=natural_order), strict=False))
        return in_order if len(columns) == len(actual) else _translated(unknown, actual)
    if are_numbers and not columns and len(actual) <= 2:  # they may be scores: another question
        return {}
    found = {key: x for key in unknown[:_MOST_COMPARED] if (x := _respelt(key, actual))}
    never_predicted = actual - {*predicted}
    if len(actual) == len(predicted) == 2 and len(never_predicted) == len(unknown) == 1:
        found = found or {key: min(never_predicted) for key in unknown if not _EXCUSE.search(key)}
    longest, has_numbers = max(map(len, actual), default=0), all(map(is_number, actual))

    def is_a_class(key: str) -> bool:
        is_alike = is_number(key) if has_numbers else len(key) <= 2 * longest
        is_a_part = not has_numbers and len(key) > 3 and any(key in name for name in actual)
        return len(actual) != 2 and is_alike and not (is_a_part or _EXCUSE.search(key))

    return {key: NO_ANSWER for key in unknown if not is_a_class(key)} | found


def _respelt(key: str, actual: Set[str]) -> str | None:
    """By its letters: an abbreviation, a slip, or "not spam" for "ham"."""
    if len(actual) == 2:
        for name, other in (sorted(actual), sorted(actual, reverse=True)):
            if name in key and sought_class(name, key) == name:
                return other
    bare = {re.sub(r"[\W_]", "", name): name for name in actual if not is_number(name)}
    own = re.sub(r"[\W_]", "", key)
    if not own or is_number(key) or len(own) > 60:
        return None
    longer = [x for x in bare if x.startswith(own) and x[len(own) :].isalpha()]
    alike = [x for x in bare if re.sub(r"\D", "", x) == re.sub(r"\D", "", own)][:_MOST_COMPARED]
    matches = [own] if own in bare else longer or get_close_matches(own, alike, cutoff=0.9)
    return bare[matches[0]] if len(matches) == 1 else None


def _translated(predicted: list[str], actual: Set[str]) -> dict[str, str]:
    """Where the two have no label in common: by their letters, their sides, or their order."""
    if len(predicted) > len(actual) or len(actual) < 2:
        return {}
    by_letters = {key: x for key in predicted if (x := _respelt(key, actual))}
    if len(by_letters) == len(predicted):
        return by_letters
    own, theirs = (_in_order_of_codes(keys) for keys in (predicted, actual))
    if is_conventional(predicted) and len(actual) == 2:
        return {key: theirs[key in POSITIVE] for key in predicted}
    has_codes = any(all(map(is_number, x)) or is_conventional(x) for x in (own, theirs))
    return dict(zip(own, theirs, strict=True)) if has_codes and len(own) == len(theirs) else {}


def _in_order_of_codes(keys: Collection[str]) -> list[str]:
    """Of two, the positive one is 1. Otherwise they are sorted, as scikit-learn numbers them."""
    order = sorted(keys, key=natural_order)
    sought = sought_class(*order) if len(order) == 2 else None
    return sorted(order, key=lambda key: len(order) == 2 and (key == sought or key in POSITIVE))
