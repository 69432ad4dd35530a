"""Headings in which one part names a class: prob_cat is prob_* for the class "cat"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..problem import Problem
from .headings import plain_words
from .labels import MISSING, NEGATIVE, POSITIVE, is_conventional, label_key

WILDCARD = "*"
TOGETHER = " + "
"""Joins the names of columns that are used as one, as in "model + prompt"."""
_BOUNDARY = re.compile(r"(?<=[\W_])|(?=[\W_])|(?<=\D)(?=\d)|(?<=[a-z])(?=[A-Z])")
_MOST_BOUNDARIES = 14


def matching(pattern: str, names: Iterable[str]) -> dict[str, str]:
    """What the wildcard stands for in each name that fits."""
    start, _, end = pattern.partition(WILDCARD)
    fitting = (x for x in names if x.startswith(start) and x.endswith(end))
    found = {name: name[len(start) : len(name) - len(end)] for name in fitting}
    return {name: middle for name, middle in found.items() if middle}


@lru_cache(maxsize=4096)
def patterns_of(name: str) -> list[tuple[str, str]]:
    """Each way to make a wildcard of some of its words, with those words; the longest first."""
    cuts = sorted({0, len(name), *(x.start() for x in _BOUNDARY.finditer(name))})
    cuts = cuts if len(cuts) <= _MOST_BOUNDARIES else [*cuts[:7], *cuts[-7:]]
    found = [
        (name[:start] + WILDCARD + name[end:], name[start:end])
        for start in cuts
        for end in cuts
        if start < end and name[start] not in " _.([:=" and name[end - 1] not in " _.:="
        if name[start:end].count("[") == name[start:end].count("]")
    ]
    return sorted(found, key=lambda pair: (pair[1][-1] == ")", -len(pair[1])))


class ClassNames:
    """Finds a class of the truth in part of a heading, where it may be spelt with underscores."""

    def __init__(self, texts: Iterable[str], classes: Iterable[str] | None = None) -> None:
        """`classes` are the keys of those texts that are no strays."""
        self._by_words = {_spelling(x): x for x in texts if label_key(x) not in ("", *MISSING)}
        keys = [*(map(label_key, self._by_words.values()) if classes is None else classes)]
        self._yes_or_no, self.size = is_conventional(keys), len(keys)

    def has(self, text: str) -> bool:
        return _spelling(text) in self._by_words

    def named_by(self, part: str) -> str | None:
        if found := self._by_words.get(_spelling(part)):
            return found
        word = part.lower()
        is_side = word in POSITIVE | NEGATIVE and (len(word) > 1 or word.isdigit())
        return part if self._yes_or_no and is_side else None

    def in_heading(self, name: str) -> tuple[str, str] | None:
        """The pattern and the class."""
        found = ((pattern, self.named_by(part)) for pattern, part in patterns_of(name))
        return next(((pattern, label) for pattern, label in found if label), None)

    def of_columns(self, names: list[str], field: str) -> tuple[str, dict[str, str]]:
        """For columns that were given as one for each class: their pattern, and their classes."""
        pattern = next((found[0] for name in names if (found := self.in_heading(name))), None)
        parts = matching(pattern or WILDCARD, names)
        for name in names:
            if not pattern or name not in parts:
                raise Problem("names_no_class", field, column=name)
        return pattern or "", {name: self.named_by(part) or part for name, part in parts.items()}


@lru_cache(maxsize=16_384)
def _spelling(text: str) -> str:
    words = plain_words(label_key(text))
    return " ".join(words) + ("-" if text.startswith("-") else "") if words else text
