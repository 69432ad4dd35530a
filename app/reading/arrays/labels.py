"""Which class each label of an array is. Distinct actual values are distinct classes."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from ...options.cases import CaseOptions
from ...problem import Problem, listed
from ...text.labels import (
    MISSING,
    NEGATIVE,
    POSITIVE,
    codes_for_none,
    is_a_stray_mark,
    is_conventional,
    is_number,
    label_key,
    natural_order,
    renumbering,
    sought_class,
    without_full_stop,
)

TRUTH = "y_true"
NO_LABEL, NO_CASE = "", "\0"
"""What a label may be read as, besides a class: missing, or a cause to leave its row out."""
Meanings = dict[str, str]
"""For each text of a column, the class that it is."""


def as_given(column: str, texts: Collection[str], options: CaseOptions) -> Meanings:
    """Each text is itself, unless an option says otherwise."""
    meanings = {text: text for text in texts}
    if options.na == "missing":
        meanings |= {text: NO_LABEL for text in texts if label_key(text) in MISSING}
    if options.stray == "drop" and column == TRUTH:
        meanings |= {text: NO_CASE for text in texts if is_a_stray_mark(label_key(text))}
    if options.merge == "yes":
        first: Meanings = {}
        meanings = {x: first.setdefault(label_key(y), y) for x, y in sorted(meanings.items())}
    for answer in options.fate:
        if answer.column == column and answer.label in meanings:
            fates = {"missing": NO_LABEL, "drop": NO_CASE, "same": answer.same_as}
            meanings[answer.label] = fates.get(answer.fate, answer.label)
    return meanings


def without_codes_for_none(
    truth: Meanings, predicted: Collection[str], options: CaseOptions
) -> Meanings:
    """Such as −100, which marks a case without a label and is never predicted."""
    answered = {x.label for x in options.fate if x.column == TRUTH}
    codes = codes_for_none({*truth.values()} - {NO_LABEL, NO_CASE}, predicted) - answered
    if codes and options.unlabelled == "ask":
        raise Problem(
            "which_na", "unlabelled", answers=["missing", "class"], column=TRUTH, value=min(codes)
        )
    return truth | dict.fromkeys(codes if options.unlabelled == "missing" else (), NO_LABEL)


def matched(column: str, meanings: Meanings, actual: set[str], options: CaseOptions) -> Meanings:
    """A predicted label that the truth lacks is the one class that it respells, if there is one."""
    labels = {*meanings.values()} - {NO_LABEL, NO_CASE}
    if labels <= actual:
        return meanings
    if options.renumber != "no" and (shifted := renumbering(labels, actual)):
        if options.renumber == "auto":
            raise Problem("which_numbering", "renumber", answers=["yes", "no"], column=column)
        return {text: shifted.get(label, label) for text, label in meanings.items()}
    are_sides = all(is_conventional(map(_plain, x)) for x in (labels, actual))
    spellings = defaultdict(list)
    for name in actual:
        spellings[_side(name) if are_sides else _plain(name)].append(name)
    apart = {x.label for x in options.fate if x.column == column and x.fate == "apart"}

    def meant(label: str) -> str:
        same = spellings[_side(label) if are_sides else _plain(label)]
        if len(same) == 1 and label not in apart:
            return same[0]
        return NO_LABEL if options.stray == "drop" else label

    respelt = {label: meant(label) for label in labels - actual}
    if not are_sides and not actual & {*labels, *respelt.values()}:
        raise Problem("no_shared_label", "predicted", truth=TRUTH, column=column)
    return {text: respelt.get(label, label) for text, label in meanings.items()}


def _plain(label: str) -> str:
    return without_full_stop(label_key(label))


def _side(label: str) -> str:
    return "yes" if _plain(label) in POSITIVE else "no"


def in_order(classes: Collection[str], positive: str) -> list[str]:
    """Of two, the positive one is first. A lone class gets a nameless second."""
    keys = {name: label_key(name) for name in classes}
    order = sorted(classes, key=lambda name: (natural_order(keys[name]), name))
    chosen = _named(positive, keys) if positive else None
    if len(order) > 2 and (chosen is not None or not positive):
        return order
    chosen = chosen if positive else _usual_positive(keys)
    if chosen is None:
        code = "no_such_class" if positive else "which_positive"
        raise Problem(
            code, "positive", answers=order, name=listed([positive]), choices=listed(order)
        )
    return [chosen, next((name for name in order if name != chosen), "")]


def _named(positive: str, keys: Mapping[str, str]) -> str | None:
    """Blank, if it is the side of a yes and no that does not occur."""
    if positive in keys:
        return positive
    asked = label_key(positive)
    side = POSITIVE if asked in POSITIVE else NEGATIVE if asked in NEGATIVE else None
    alike = side if side and is_conventional(keys.values()) else {asked}
    same = [name for name, key in keys.items() if key in alike]
    return same[0] if len(same) == 1 else "" if alike is side and len(keys) == 1 else None


def _usual_positive(keys: Mapping[str, str]) -> str | None:
    if is_conventional(keys.values()):
        return _named("yes", keys)
    sought = sought_class(*keys.values()) if len(keys) == 2 else None
    return next((name for name, key in keys.items() if key == sought), None)


def may_be_scores(labels: Collection[str], actual: set[str]) -> bool:
    """Whole numbers such as ratings, most of which are not the two classes."""
    others = {*labels} - actual - {NO_LABEL}
    return len(actual) <= 2 < len(others) and all(map(is_number, others))
