"""Sets of columns that have one for each class or label: prob_cat, prob_dog, prob_fox."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ....text.headings import LABELS, PREDICTED, SCORES, TRUTH
from ....text.patterns import WILDCARD, ClassNames, patterns_of
from ..sources.spread import element_name
from .profile import PREDICTING, Column, add_up_to_one

Parts = dict[str, str]
"""For one pattern: each column that fits it, and what the wildcard stands for there."""
_MOST_PATTERNS = 20


def by_pattern(columns: Iterable[Column]) -> dict[str, Parts]:
    """The patterns that several columns fit, the most widely fitted and then the longest first."""
    found: dict[str, Parts] = defaultdict(dict)
    for column in columns:
        for pattern, part in patterns_of(column.name):
            found[pattern][column.name] = part
    shared = [pattern for pattern, parts in found.items() if len(parts) > 1]
    return {x: found[x] for x in sorted(shared, key=lambda x: (-len(found[x]), -len(x)))}


def highest(pattern: str, members: Parts, columns: Mapping[str, Column]) -> Column:
    """The family as one column, that has in each row the class with the highest number."""
    table = np.nan_to_num([_as_numbers(columns[name]) for name in members])
    classes = np.array([*members.values()])[table.argmax(axis=0)]
    return Column(pattern, np.where(table.any(axis=0), classes, "").tolist(), members)


def _as_numbers(column: Column) -> Iterable[float]:
    return column.numbers if column.is_numeric else 1.0 * column.is_yes


def stacked(pattern: str, labels: Iterable[str], columns: Mapping[str, Column]) -> Column:
    """For several labels a case: the family as one column, with label under label."""
    members = {pattern.replace(WILDCARD, label): label for label in labels}
    column = Column(pattern, [cell for name in members for cell in columns[name].cells])
    column.labels = tuple(members.values())
    return column


def class_families(
    patterns: Mapping[str, Parts], known: ClassNames, columns: Mapping[str, Column]
) -> Iterator[Column]:
    """Numbers for every class of a truth, that add up to one or are called scores."""
    taken: set[str] = set()
    for pattern, parts in patterns.items():
        members = _members({x: parts[x] for x in parts if x not in taken}, pattern, known, columns)
        if members and not taken & members.keys():
            taken |= members.keys()
            yield highest(pattern, members, columns)


def _members(parts: Parts, pattern: str, known: ClassNames, columns: Mapping[str, Column]) -> Parts:
    parts = as_classes(parts, pattern, known)
    named = {name: part for name, part in parts.items() if known.named_by(part)}
    heading, size = Column(pattern, []), max(2, known.size)
    is_scored = heading.says(PREDICTED | SCORES)
    # A class that never occurs still has its column, and unnamed classes are asked about later.
    has_all = len(named) >= size or (len(parts) == size and not named and is_scored)
    is_graded = is_scored or any(columns[x].has_fractions for x in named)
    for members in (parts, named) if has_all and is_graded else ():
        if len(members) >= size and add_up_to_one([columns[name] for name in members]):
            return members
    are_numbered = all(part.isdigit() for part in named.values())
    if len(named) < size or not (is_scored or all(columns[x].has_fractions for x in named)):
        return {}
    if not are_numbered:
        return named
    # Otherwise score_0 and score_1 are two models, and x_0 and x_1 two features.
    is_a_vector = "logit" in pattern.lower() or (size > 2 and heading.says(SCORES))
    is_a_vector |= pattern.endswith(element_name("", WILDCARD))
    return {x: part for x, part in parts.items() if part.isdigit()} if is_a_vector else {}


def as_classes(parts: Parts, pattern: str, known: ClassNames) -> Parts:
    """Spelt as in the truth. For the classes 1, 2 and 3, probs[0] is that of class 1."""
    is_a_vector = pattern.endswith(element_name("", WILDCARD)) and all(
        map(str.isdigit, parts.values())
    )
    if is_a_vector and not known.has("0") and known.has(str(len(parts))):
        return {name: str(int(part) + 1) for name, part in parts.items()}
    return {name: known.named_by(part) or part for name, part in parts.items()}


def truth_families(
    patterns: Mapping[str, Parts], columns: Mapping[str, Column], of_the_truth: Iterable[str]
) -> Iterator[tuple[str, Parts]]:
    """Such as true_sport and true_news, or just sport and news, beside pred_sport and pred_news."""
    own = {x for x in of_the_truth if columns[x].is_yes_or_no or columns[x].is_probability}
    is_joined = len({*of_the_truth}) < len(columns)
    predicting = [x for x in patterns if Column(x, []).says(PREDICTING)][:_MOST_PATTERNS]
    predicting += [WILDCARD] * (is_joined and WILDCARD in patterns)
    taken: set[str] = set()
    for pattern, parts in patterns.items():
        heading = Column(pattern, [])
        is_claimed = heading.says(TRUTH | LABELS)
        usable = {
            name: part
            for name, part in parts.items()
            if name in own and name not in taken and (is_claimed or columns[name].is_yes_or_no)
        }
        if len(usable) < 2 or heading.says(PREDICTED | SCORES):
            continue
        predicted = (
            {*patterns[x].values()} & {*usable.values()} for x in predicting if x != pattern
        )
        labels = max(predicted, key=len, default=set())
        members = {name: part for name, part in usable.items() if part in labels}
        if is_claimed and len(labels) < 2 and is_one_of(usable, columns):
            members = usable
        if len(members) > 1:
            taken |= members.keys()
            yield pattern, members


def is_one_of(members: Iterable[str], columns: Mapping[str, Column]) -> bool:
    """Whether the columns give each row one class: one-hot, or as shares that add up to one."""
    table = np.array([_as_numbers(columns[name]) for name in members])
    totals = table.sum(axis=0)
    return bool(np.all(abs(totals[np.isfinite(totals)] - 1) < 0.02))
