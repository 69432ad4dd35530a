"""A lesson as one HTML file. Every position is drawn beforehand; its script only picks one."""

import re
from dataclasses import replace
from typing import Any

from ..exports.templating import render
from ..teaching.lessons import Lesson
from ..teaching.scenes import SAMPLES_SHOWN, Setting
from .assets import asset
from .page import Page

_PIECES = re.compile(r"\n|(?<=/>)(?=<path)")
"""Lines, and each mark of a picture."""
_MOST_DRAWS = 2 * SAMPLES_SHOWN


def _pressed(lesson: Lesson, setting: Setting, action: str) -> Setting:
    after = lesson.after(setting, action)
    return after if after.draws <= _MOST_DRAWS else replace(after, draws=1)


def _slid(lesson: Lesson, setting: Setting) -> list[Setting]:
    return [replace(setting, value=value) for value in lesson.values] if lesson.control else []


def _reachable(lesson: Lesson) -> dict[Setting, int]:
    """Numbered, from the opening position."""
    settings = [Setting(lesson.start)]
    numbers = {settings[0]: 0}
    for setting in settings:
        for near in (
            *_slid(lesson, setting),
            *(_pressed(lesson, setting, x) for x in lesson.actions),
        ):
            if near not in numbers:
                numbers[near] = len(settings)
                settings.append(near)
    return numbers


def offline_lesson(page: Page[Any], lesson: Lesson) -> str:
    if "draw" in lesson.actions:  # Every size with every draw would make megabytes.
        lesson = replace(lesson, values=range(lesson.start, lesson.values.stop, 3 * lesson.start))
    numbers = _reachable(lesson)
    lines: dict[str, int] = {}  # Positions differ in few lines, so each line is stored once.
    frames = []
    for setting in numbers:
        scene = lesson.scene(setting, page.formatter)
        context = {"page": page, "lesson": lesson, "setting": setting, "scene": scene}
        stage = render("lesson/stage.html", page.lang, **context)
        frames.append(
            {
                "lines": [lines.setdefault(line, len(lines)) for line in _PIECES.split(stage)],
                "slid": {near.value: numbers[near] for near in _slid(lesson, setting)},
                "pressed": {x: numbers[_pressed(lesson, setting, x)] for x in lesson.actions},
                "settles": lesson.settles(setting),
            }
        )
    opening = Setting(lesson.start)
    return render(
        "lesson/offline.html",
        page.lang,
        page=page,
        lesson=lesson,
        setting=opening,
        scene=lesson.scene(opening, page.formatter),
        drawn={"lines": [*lines], "frames": frames},
        style=(asset("site.css").plain + asset("lesson.css").plain).decode(),
        script=asset("offline.js").plain.decode(),
    )
