"""Practice's exercises as a Moodle XML question bank, with a category for each kind of question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from html import escape

from ..analysis.results import BinaryResult
from ..explain.formatter import Formatter
from ..explain.language import Language, message
from ..explain.report import BinaryReport
from ..stats.counts import CELLS
from ..teaching import homework, meaning
from ..teaching.exercises import Exercise, exercise
from .templating import render

_MEANING_TITLES = (
    message("Could it be luck?"),
    message("Which is better?"),
    message("Another prevalence"),
)


@dataclass(frozen=True, slots=True)
class Variant:
    exercise: Exercise
    report: BinaryReport


def _gap(key: homework.Key, lang: Language) -> str:
    def feedback(comment: str) -> str:
        return re.sub(r"[}#~/\\]", r"\\\g<0>", escape(lang.say(comment), quote=False))

    listed = (f"%{100 * x.mark.right}%{x.value}:0#{feedback(x.mark.comment)}" for x in key.answers)
    return f"{{1:NUMERICAL:{'~'.join(listed)}~%0%*#{feedback(key.hint)}}}"


def _variants(seeds: range, formatter: Formatter) -> Iterator[Variant]:
    for drawn in (exercise(seed, formatter.lang) for seed in seeds):
        yield Variant(drawn, BinaryReport(BinaryResult(drawn.counts), formatter))


def _meanings(
    seed: int, count: int, formatter: Formatter
) -> Iterator[tuple[str, dict[int, meaning.Question]]]:
    """A seed's remainder decides its kind, so each kind takes every third seed."""
    kinds = len(_MEANING_TITLES)
    for kind, title in enumerate(_MEANING_TITLES):
        seeds = (x for x in range(seed, seed + kinds * count) if x % kinds == kind)
        yield title, {x: meaning.question(x, formatter) for x in seeds}


def _plain(value: Decimal) -> str:
    """Moodle refuses the whole file if a key has a real minus sign or an exponent."""
    return f"{value.normalize() + 0:f}"


def question_bank(lang: Language, count: int, seed: int) -> str:
    """`count` variants of each question, made of practice's exercises from `seed` onwards.

    Each step of the calculation has exercises of its own, so that no question shows the answer
    to another.
    """
    formatter, starts = Formatter(lang), range(seed, seed + 4 * count, count)
    stories, *tables = (_variants(range(first, first + count), formatter) for first in starts)
    keys = homework.numerator_key, homework.denominator_key, homework.result_key
    return render(
        "lesson/questions.xml",
        lang,
        stories=stories,
        gaps=lambda truth: {x: _gap(homework.cell_key(x, truth), lang) for x in CELLS},
        steps=[*zip(tables, keys, strict=True)],
        meanings=_meanings(seed, count, formatter),
        plain=_plain,
    )
