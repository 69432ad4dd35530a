"""What a report holds. It is built once, and then only written out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...charts.canvas import Chart
from ...explain.formatter import Formatter
from ..paper_table import PaperTable
from ..payloads import Json


@dataclass(frozen=True, slots=True)
class Source:
    """Where a result came from. It has no rows, ids or unused columns."""

    call: str = ""
    """The Python that gives it again."""
    reading: Sequence[str] = ()
    files: Sequence[tuple[str, str]] = ()
    """The name and SHA-256 of each."""


@dataclass(frozen=True, slots=True)
class Figure:
    chart: Chart
    caption: str


@dataclass(frozen=True, slots=True)
class Section:
    """Its tables and figures go by the names of their files."""

    title: str
    tables: Mapping[str, PaperTable] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    too_large: Mapping[str, str] = field(default_factory=dict)
    """Tables that no page could hold, as CSV for the zip."""

    def suffixed(self, suffix: str) -> Section:
        def renamed[T](parts: Mapping[str, T]) -> dict[str, T]:
            return {f"{name}-{suffix}": part for name, part in parts.items()}

        return Section(
            self.title, renamed(self.tables), renamed(self.figures), renamed(self.too_large)
        )


@dataclass(frozen=True, slots=True)
class Paper:
    formatter: Formatter
    verdict: list[str]
    """The headline first."""
    results: str
    methods: str
    references: list[str]
    sections: list[Section]
    figures_unrounded: Json
    source: Source

    @property
    def tables(self) -> dict[str, PaperTable]:
        return {name: x for section in self.sections for name, x in section.tables.items()}

    @property
    def figures(self) -> dict[str, Figure]:
        return {name: x for section in self.sections for name, x in section.figures.items()}


def suffixes(names: Sequence[str]) -> dict[str, str]:
    """For each name, a distinct part of a file's name that is safe on any system."""
    found: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        suffix = re.sub(r"\W+", "_", name)[:40].strip("_")
        is_taken = not suffix or suffix.lower() in map(str.lower, found.values())
        found[name] = f"{suffix}~{number}" if is_taken else suffix
    return found
