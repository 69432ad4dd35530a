"""The lessons' pages."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Annotated, ClassVar

from ...charts import intervals
from ...charts.canvas import Chart
from ...explain.language import message
from ...exports.addresses import count_params
from ...exports.course import course_zip, lesson_file
from ...options.fields import WholeField, between
from ...problem import Problem
from ...teaching.lessons import JUMPS, LESSONS, Lesson
from ...teaching.scenes import Setting
from ...teaching.units import Unit, units
from ..downloads import Files, svg_file
from ..form import Entry, Form, Typed, written
from ..page import Page, PageState, PlainPage
from ..panels import Panels


class LessonIndex(PlainPage):
    path, template, name = "/lessons", "lessons", message("Lessons")
    stylesheet = "lesson.css"

    def build(self) -> None:
        self.units = units(self.formatter)

    def saved_as(self, name: str) -> str:
        return f"mcc-course-{self.lang.code}.zip"

    def files(self) -> Files:
        return {"course.zip": lambda: course_zip(self.lang)}


class LessonState(PageState):
    guess: Annotated[WholeField, between(1, 3)] | None = None
    value: WholeField | None = None
    swapped: bool = False
    doubled: bool = False
    draws: Annotated[WholeField, between(1, 10**6)] = 1
    slipped: bool = False
    seen: bool = False
    """The picture has answered the question, so it is too late to predict."""
    check: Annotated[WholeField, between(1, 4)] | None = None
    """The first answer to the check question."""


class LessonPage(Page[LessonState]):
    template, model, stylesheet = "lesson", LessonState, "lesson.css"
    live, embed_height, script = True, 1000, "picture.js"
    panels = Panels(("steps", "export", "embed"), ())
    slug: ClassVar[str]
    lesson: ClassVar[Lesson]

    def _setting(self, state: LessonState) -> Setting:
        values, value = self.lesson.values, state.value
        if value is None or not values[0] <= value <= values[-1]:
            value = self.lesson.start
        value -= (value - values.start) % values.step
        return Setting(value, state.swapped, state.doubled, state.draws, state.slipped)

    def enter(self, typed: Typed) -> Entry:
        state = Form(LessonState, Entry(typed), self.lang).state
        before = self._setting(state)
        action = typed.get("apply", "")
        after = self.lesson.after(before, action)
        changes = {x: value for x, value in asdict(after).items() if value != getattr(before, x)}
        if "commit" in typed and not state.seen:
            changes["guess"] = typed["commit"]
        if "pick" in typed and state.seen and not state.check:
            changes["check"] = typed["pick"]
        if self.lesson.settles(after) or action == "start":
            changes["seen"] = action != "start"
        typed = typed | {name: written(value) for name, value in changes.items()}
        return Entry(typed, filled=("value",) if action in JUMPS else ())

    def controls(self) -> Collection[str]:
        return ("value",) if self.lesson.control else ()

    def build(self) -> None:
        lesson, value = self.lesson, self.state.value
        if value is not None and not lesson.values[0] <= value <= lesson.values[-1]:
            limits = {"low": lesson.values[0], "high": lesson.values[-1]}
            self.form.problems["value"] = Problem("out_of_range", "value", **limits)
        self.unit, self.setting = Unit(self.slug, self.formatter), self._setting(self.state)
        self.formatter, self.scene = self.unit.formatter, self.unit.scene(self.setting)
        following = self.unit.following
        self.following = f"/lessons/{following.slug}" if following else "/practice"
        if following and not self.visit.framed:
            self.next_to_present = self.following
        self.unembedded = ("guess", "slipped", "seen", "check")
        if self.state.seen or not lesson.control:  # the position would give the answer away
            self.unembedded += ("value", "swapped", "doubled", "draws")

    @property
    def description(self) -> str:
        return self.unit.say(self.lesson.question)

    def scale(self) -> Chart:
        return intervals.scale(self.scene.report)

    def calculator_link(self) -> str:
        positive, negative = self.lesson.classes[:: -1 if self.setting.swapped else 1]
        names = {"positive": positive, "negative": negative, "builtin": "1"} if positive else {}
        return self.visit.url("/", {**count_params(self.scene.report.counts), **names})

    def saved_as(self, name: str) -> str:
        return f"mcc-{self.slug}.{name.rpartition('.')[2]}"

    def files(self) -> Files:
        return {
            "picture.svg": svg_file(lambda: self.scene.picture, self.visit),
            "lesson.html": lambda: lesson_file(self.unit, self.visit.theme),
        }


def _page(key: str) -> type[LessonPage]:
    class OneLesson(LessonPage):
        slug, lesson = key, LESSONS[key]
        path, name = f"/lessons/{key}", lesson.title

    return OneLesson


LESSON_PAGES = [*map(_page, LESSONS)]
