"""A lesson in its place in the course, and in one language."""

from dataclasses import dataclass
from functools import cached_property

from ..explain.formatter import Formatter
from .lessons import LESSONS, Lesson
from .meaning import Question
from .scenes import Scene, Setting

_SLUGS = [*LESSONS]


@dataclass(frozen=True)
class Unit:
    slug: str
    plain: Formatter
    """Without the lesson's own names for the classes."""
    count = len(_SLUGS)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.slug]

    @property
    def number(self) -> int:
        return _SLUGS.index(self.slug) + 1

    @property
    def following(self) -> Unit | None:
        return Unit(_SLUGS[self.number], self.plain) if self.number < self.count else None

    @cached_property
    def formatter(self) -> Formatter:
        return self.lesson.formatter(self.plain)

    @cached_property
    def check(self) -> Question:
        return self.lesson.check(self.plain)

    @property
    def title(self) -> str:
        return self.say(self.lesson.title)

    @cached_property
    def _facts(self) -> dict[str, object]:
        return self.lesson.facts(self.formatter)

    def say(self, sentence: str) -> str:
        """One of the lesson's sentences, with its numbers filled in."""
        return self.plain.lang.say(sentence, **self._facts)

    def scene(self, setting: Setting) -> Scene:
        return self.lesson.scene(setting, self.formatter)


def units(formatter: Formatter) -> list[Unit]:
    return [Unit(slug, formatter) for slug in _SLUGS]
