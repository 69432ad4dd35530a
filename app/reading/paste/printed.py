"""What a text prints about its own matrix. A reading that does not reproduce it is wrong."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from ...problem import Problem
from ...stats.matrix import Matrix
from ...stats.metrics import ratio
from ...text.labels import label_key

_POSITIVE = re.compile(r"'Positive' Class : (.+)|\$positive\s+\[1\] \"(.*)\"")  # as caret prints it
_FIGURE = r"(?im)^[ \t]*{}(?:[ \t]+Pr\([^)\n]*\))?[ \t:=]+(\d*[.,]?\d+) ?(%?)[ \t]*$"
_NAMES = {"recall": "sensitivity", "specificity": "specificity"}
_CASES = re.compile(r"(?m)^Total Number of Instances +(\d+) *$")  # Weka's
_CALL = re.compile(
    r"\b(?:table|crosstab|confusion_matrix|confusionmat)\(([^,\n]{1,200}),([^,)\n]{1,200})"
)


def titles_in_a_call(text: str) -> tuple[str, str]:
    """In table(pred, actual), the first argument is in the rows."""
    calls = _CALL.findall(text)
    return calls[0] if len(calls) == 1 else ("", "")


def stated_positive(text: str, labels: Sequence[str]) -> int | None:
    found, keys = _POSITIVE.search(text), [*map(label_key, labels)]
    key = label_key(found[1] or found[2]) if found else None
    return keys.index(key) if key in keys else None


def check_size(text: str, rows: Sequence[Sequence[int]]) -> None:
    sizes = [*map(int, _CASES.findall(text))]
    if sizes and sum(map(sum, rows)) not in sizes:
        raise Problem("totals_differ")


def agreeing(
    text: str, rows: Sequence[Sequence[int]], turns: Sequence[bool], positives: Sequence[int]
) -> tuple[bool, int]:
    """Of the ways to read two classes, the likeliest first, one that has the printed figures."""
    printed = {key: re.findall(_FIGURE.format(name), text) for key, name in _NAMES.items()}
    for is_turned, positive in product(turns, positives):
        counts = Matrix.from_rows(rows).each_against_rest()[positive]
        counts = counts.swap_errors() if is_turned else counts
        if all(
            not x or any(_is(ratio(key, counts), *one) for one in x) for key, x in printed.items()
        ):
            return is_turned, positive
    raise Problem("figures_differ")


def _is(value: tuple[int, int], digits: str, percent: str) -> bool:
    """Whether it was rounded or cut to these digits, as a share or a percentage."""
    printed, places = Fraction(digits.replace(",", ".")), len(re.split("[.,]", digits + ".")[1])
    scale = 100 if percent or printed > 1 else 1
    return not value[1] or abs(Fraction(*value) * scale - printed) <= Fraction(1, 10**places)
