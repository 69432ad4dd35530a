"""Every position of a lesson, drawn beforehand, so that a script need only pick one."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..teaching.lessons import Lesson
from ..teaching.scenes import SAMPLES_SHOWN, Setting
from ..teaching.units import Unit
from .templating import render

_PIECES = re.compile(r"\n|(?<=/>)(?=<path)|(?<=</text>)")
"""Lines, and each mark of a picture."""


def _pressed(lesson: Lesson, setting: Setting, action: str) -> Setting:
    """The draws start again once the picture is full."""
    after = lesson.after(setting, action)
    return after if after.draws <= SAMPLES_SHOWN else replace(after, draws=1)


def _slid(lesson: Lesson, setting: Setting) -> list[Setting]:
    return [replace(setting, value=value) for value in lesson.values] if lesson.control else []


def _reachable(lesson: Lesson) -> dict[Setting, int]:
    """Numbered, from the opening position."""
    settings = [Setting(lesson.start)]
    numbers = {settings[0]: 0}
    for setting in settings:
        pressed = (_pressed(lesson, setting, action) for action in lesson.actions)
        for near in (*_slid(lesson, setting), *pressed):
            if near not in numbers:
                numbers[near] = len(settings)
                settings.append(near)
    return numbers


@lru_cache(maxsize=Unit.count)
def drawn(unit: Unit) -> dict[str, Any]:
    """What `offline.js` reads. Positions differ little, so each line and slider is stored once."""
    lesson, numbers = unit.lesson, _reachable(unit.lesson)
    lines: dict[str, int] = {}
    sliders: dict[tuple[int, ...], int] = {}
    frames = []
    for setting in numbers:
        context = {"unit": unit, "setting": setting, "scene": unit.scene(setting)}
        stage = render("lesson/stage.html", unit.plain.lang, **context)
        slid = tuple(numbers[near] for near in _slid(lesson, setting))
        frames.append(
            {
                "lines": [lines.setdefault(line, len(lines)) for line in _PIECES.split(stage)],
                "slider": sliders.setdefault(slid, len(sliders)),
                "pressed": {x: numbers[_pressed(lesson, setting, x)] for x in lesson.actions},
                "settles": lesson.settles(setting),
            }
        )
    return {"lines": [*lines], "sliders": [*sliders], "frames": frames}
