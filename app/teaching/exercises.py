"""Exercises made from a seed. Links to them are shared, so a seed's exercise must never change."""

import random
from dataclasses import dataclass

from ..explain.language import Language, message
from ..stats.counts import Counts

MOST_SEED = 10**9
BANK_VARIANTS = 20
"""Of each question in a question bank, unless more or fewer are asked for."""

_STORIES = (
    message(
        "A clinic tests {n} people, of whom {actual_positive} are sick. The test is positive for "
        "{tp} of the sick people and for {fp} of the healthy ones. Take “sick” as positive."
    ),
    message(
        "A spam filter checks {n} emails and blocks {predicted_positive}. Of those blocked, {fp} "
        "are not spam. Of those let through, {fn} are spam. Take “spam” as positive."
    ),
    message(
        "A camera inspects {actual_positive} faulty parts and {actual_negative} good parts. It "
        "passes {fn} of the faulty parts and rejects {fp} of the good ones. Take “faulty” as "
        "positive."
    ),
    message(
        "Over {n} days, a weather service forecasts rain on {predicted_positive}. It rains on "
        "{actual_positive} days, and {tp} of those were forecast. Take “rain” as positive."
    ),
)


@dataclass(frozen=True, slots=True)
class Exercise:
    seed: int
    counts: Counts
    story: str


def between(rng: random.Random, low: int, high: int) -> int:
    # random() alone is promised to give the same numbers in every Python version.
    return low + int(rng.random() * (high - low + 1))


def exercise(seed: int, lang: Language) -> Exercise:
    rng = random.Random(seed)
    worse_than_chance = between(rng, 1, 6) == 3
    few = between(rng, 2, 14)
    other = few + between(rng, 1, 6)  # unequal, so that swapping the two can be recognised
    small, large = (few, other) if between(rng, 0, 1) else (other, few)
    first = between(rng, 21, 45)
    second = first + between(rng, 1, 40)
    if worse_than_chance:
        counts = Counts(tp=small, tn=large, fp=second, fn=first)
    else:
        counts = Counts(tp=first, tn=second, fp=small, fn=large)
    story = lang.say(_STORIES[seed % len(_STORIES)], n=counts.n, **counts.cells, **counts.totals)
    return Exercise(seed, counts, story)
