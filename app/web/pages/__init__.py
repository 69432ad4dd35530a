"""Every page of the site. Routes are tried in order, so the busiest comes first."""

from typing import Any

from ..page import Page
from .articles import Guide, Methods
from .calculator import Calculator
from .compare import Compare
from .lessons import LESSON_PAGES, LessonIndex
from .multiclass import Multiclass
from .practice import Homework, Meaning, Practice, Worksheet
from .predictions import Predictions
from .reconstruct import Reconstruct

__all__ = ["PAGES", "Predictions"]

PAGES: list[type[Page[Any]]] = [
    Calculator,
    Compare,
    Multiclass,
    Predictions,
    Reconstruct,
    *LESSON_PAGES,
    LessonIndex,
    Practice,
    Meaning,
    Worksheet,
    Homework,
    Guide,
    Methods,
]
