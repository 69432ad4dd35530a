"""Lessons that need no server: one as an HTML file, and all of them as a SCORM 1.2 package."""

from functools import lru_cache

from ..explain.formatter import Formatter
from ..explain.language import Language
from ..teaching.units import Unit, units
from .archives import zipped
from .bundles import bundle
from .positions import drawn
from .templating import render


def _page(template: str, script: str, lang: Language, theme: str | None, **context: object) -> str:
    style = (bundle("site.css") + bundle("lesson.css")).decode()
    parts = {"style": style, "script": bundle(script).decode(), "theme": theme, "drawn": drawn}
    return render(template, lang, **parts, **context)


def lesson_file(unit: Unit, theme: str | None = None) -> str:
    return _page("lesson/file.html", "offline.js", unit.plain.lang, theme, unit=unit)


@lru_cache(maxsize=8)
def course_zip(lang: Language) -> bytes:
    """It is one page, so that a course system has one activity with one score."""
    page = _page("lesson/course.html", "course.js", lang, None, units=units(Formatter(lang)))
    return zipped({"index.html": page, "imsmanifest.xml": render("lesson/manifest.xml", lang)})
