"""A chart is a list of paths and labels, styled by class in `chart.css`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from unicodedata import east_asian_width

WIDTH = 400
Point = tuple[float, float]


@dataclass(slots=True)
class Chart:
    description: str
    height: float
    paths: list[tuple[str, str]] = field(default_factory=list)
    labels: list[tuple[str, str, str, str]] = field(default_factory=list)
    width: int = WIDTH
    title: str = ""
    """Written above it in a download, which has no page around it."""
    mirrored: bool = False
    """Its paths are to be drawn flipped from left to right."""
    track: tuple[Point, Point] | None = None
    """In a lesson: where the grip is when the slider is at its lowest, and at its highest."""

    @property
    def track_shares(self) -> str:
        """The track's four coordinates, as shares of the chart's size."""
        points = [(self.width - x if self.mirrored else x, y) for x, y in self.track or ()]
        return " ".join(f"{x / self.width:.4f} {y / self.height:.4f}" for x, y in points)

    def path(self, style: str, outline: str) -> None:
        if outline:
            self.paths.append((style, outline))

    def label(self, x: float, y: float, text: str, style: str = "") -> None:
        self.labels.append((style, f"{x:.1f}", f"{y:.1f}", text))


def signed(chart: Chart, name: str) -> Chart:
    """With the name of its model beneath it."""
    if not name:
        return chart
    named = replace(chart, labels=[*chart.labels], height=chart.height + 22)
    named.label(chart.width / 2, named.height - 5, shortened(name, chart.width), "heading middle")
    return named


def facing(chart: Chart, direction: str) -> Chart:
    """A picture of a matrix starts on the side that the page's tables start on."""
    if direction != "rtl":
        return chart

    def other_anchor(style: str) -> str:
        names = {*style.split()}
        return style if "middle" in names else " ".join(sorted(names ^ {"end"}))

    labels = [
        (other_anchor(style), f"{chart.width - float(x):.1f}", y, text)
        for style, x, y, text in chart.labels
    ]
    return replace(chart, labels=labels, mirrored=True)


def line(points: Iterable[Point]) -> str:
    drawn = [f"{x:.1f} {y:.1f}" for x, y in points]
    distinct = [
        point for point, before in zip(drawn, ["", *drawn], strict=False) if point != before
    ]
    return "M" + " ".join(distinct) if distinct else ""


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def dots(x: float, y: float, radius: float, count: int = 1, step: float = 0) -> str:
    """A row of circles, each relative to the last so that the path compresses to nothing."""
    circle = f"a{radius:.1f} {radius:.1f} 0 1 0 .01 0z"
    return f"M{x:.1f} {y - radius:.1f}{circle}" + f"m{step:.1f} 0{circle}" * (count - 1)


def text_width(text: str) -> float:
    """A generous estimate, in chart units."""
    return sum(13.0 if east_asian_width(c) in "WF" else 6.8 for c in text)


def shortened(text: str, room: float) -> str:
    """Cut in the middle: names that are alike mostly differ at the end."""
    if text_width(text) <= room:
        return text
    for kept in range(min(len(text), int(room / 6)), 0, -1):
        end = kept * 2 // 5
        short = f"{text[: kept - end]}…{text[len(text) - end :]}"
        if text_width(short) <= room:
            return short
    return "…"
