"""Axes, and curves labelled on the curve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from ..explain.language import Language
from .canvas import WIDTH, Chart, Point, box, dots, line, shortened, text_width

_LEFT, _RIGHT, _TOP, _BELOW = 42, WIDTH - 16, 26, 42
SQUARE = _RIGHT - _LEFT + _TOP + _BELOW
"""The height at which both axes are equally long."""
_HISTOGRAM = 26


@dataclass(frozen=True, slots=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        # Halved, so that the span of the most extreme scores does not overflow.
        return (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2)


def _round_step(low: float, high: float) -> tuple[int, int]:
    """About a fifth of the span, as 1, 2, 5 or 10 and a power of ten."""
    rough = high / 5 - low / 5
    power = floor(log10(rough))
    return next(size for size in (1, 2, 5, 10) if size * 10.0**power >= rough * 0.99), power


def linear_axis(title: str, low: float, high: float, lang: Language) -> Axis:
    if high / 2 - low / 2 < 1e-300:
        low, high = low - max(1, abs(low) / 2), high + max(1, abs(high) / 2)
    size, power = _round_step(low, high)
    step = size * 10.0**power
    steps = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    values = [float(f"{k * size}e{power}") for k in steps]
    return Axis(title, low, high, {value: lang.numbers.exact(value) for value in values})


def covering_ticks(low: float, high: float) -> list[float]:
    """Round values from at most `low` to at least `high`."""
    if high - low < 1e-3:
        low, high = max(-1, low - 5e-4), min(1, high + 5e-4)
    size, power = _round_step(low, high)
    step = size * 10.0**power
    steps = range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)
    return [float(f"{k * size}e{power}") for k in steps]


class Plot:
    def __init__(self, description: str, x: Axis, y: Axis, height: int = 260) -> None:
        self.chart = chart = Chart(description, height, title=description)
        self.x_axis, self.y_axis, self.bottom = x, y, height - _BELOW
        chart.path("grid", "".join(f"M{_LEFT} {self.y(at):.1f}H{_RIGHT}" for at in y.ticks))
        ticks = "".join(f"M{self.x(at):.1f} {self.bottom}v4" for at in x.ticks)
        chart.path("axis", f"M{_LEFT} {self.bottom}H{_RIGHT}{ticks}")
        for at, text in x.ticks.items():
            chart.label(self.x(at), self.bottom + 17, text, "quiet middle")
        for at, text in y.ticks.items():
            chart.label(_LEFT - 6, self.y(at) + 4, text, "quiet end")
        chart.label((_LEFT + _RIGHT) / 2, height - 6, x.title, "quiet middle")
        if y.title:
            chart.label(4, 13, y.title, "quiet")

    def x(self, value: float) -> float:
        return _LEFT + self.x_axis.share(value) * (_RIGHT - _LEFT)

    def y(self, value: float) -> float:
        return self.bottom - self.y_axis.share(value) * (self.bottom - _TOP)

    def curve(self, style: str, points: Sequence[Point]) -> None:
        self.chart.path(style, line((self.x(x), self.y(y)) for x, y in points))

    def legend(self, entries: Sequence[tuple[str, str, str]]) -> None:
        """Below the plot, where it crosses no mark: each curve's style, name and figure."""
        for style, name, figure in entries:
            y = self.chart.height + 12
            self.chart.path(style, f"M{_LEFT} {y - 4}h22")
            self.chart.label(
                _LEFT + 30, y, shortened(name, _RIGHT - _LEFT - 36 - text_width(figure))
            )
            self.chart.label(_RIGHT, y, figure, "quiet end")
            self.chart.height += 19

    def histograms(self, shares: Sequence[Sequence[float]], names: Sequence[str]) -> None:
        """Below the plot, along its axis: the first upwards and dark, the second downwards."""
        middle, tallest = self.chart.height + _HISTOGRAM + 18, max(map(max, shares))
        for own, name, sign, style in zip(shares, names, (-1, 1), ("dark", "light"), strict=True):
            wide = (_RIGHT - _LEFT) / len(own)
            bars = (
                box(_LEFT + at * wide, middle, wide - 1, sign * max(1, _HISTOGRAM * x / tallest))
                for at, x in enumerate(own)
                if x
            )
            self.chart.path(f"bars {style}", "".join(bars))
            y = middle + 4 + sign * (_HISTOGRAM + 9)
            self.chart.label((_LEFT + _RIGHT) / 2, y, name, "quiet middle")
        self.chart.path("axis", f"M{_LEFT} {middle}H{_RIGHT}")
        self.chart.height = middle + _HISTOGRAM + 20

    def marker(
        self, point: Point, text: str = "", style: str = "point", below: bool = False
    ) -> None:
        x, y = self.x(point[0]), self.y(point[1])
        self.chart.path(style, dots(x, y, 4.5))
        if text:
            self.note(x, y + (18 if below else -9), text)

    def rule(self, at: float, text: str = "", row: int = 0, style: str = "rule") -> None:
        self.chart.path(style, f"M{self.x(at):.1f} {_TOP - 2}V{self.bottom}")
        if text:
            self.note(self.x(at), _TOP - 6 - 12 * row, text, "quiet")

    def note(self, x: float, y: float, text: str, style: str = "") -> None:
        """Centred on x as far as the edges allow."""
        half = text_width(text) / 2
        self.chart.label(
            max(min(x, WIDTH - half), 0.8 * half + _LEFT), y, text, f"halo middle {style}"
        )

    def labelled_curves(self, curves: Mapping[str, Sequence[Point]]) -> None:
        """Each name goes where it is furthest from the other curves and names."""
        drawn = {
            name: [(self.x(x), self.y(y)) for x, y in points] for name, points in curves.items()
        }
        taken: list[Point] = []
        for number, (name, points) in enumerate(curves.items()):
            self.curve(f"curve series{number}", points)
            half = text_width(name) / 2
            others = [p for other, dense in drawn.items() if other != name for p in dense] + taken
            # The estimate of the width is generous, so a name may start a little outside.
            inside = [
                p for p in drawn[name][::2] if _LEFT + 0.8 * half <= p[0] <= _RIGHT - 0.8 * half
            ]

            def clearance(at: Point, others: list[Point] = others, half: float = half) -> Point:
                """How few marks the name would cover, then how far it is from the nearest."""
                near = [abs(y - at[1]) for x, y in others if abs(x - at[0]) < half + 6]
                return -sum(gap < 9 for gap in near), min([*near, 2 * (self.bottom - at[1]), 40])

            x, y = max(inside or drawn[name], key=clearance)
            self.note(x, y + 4, name, f"series{number}")
            taken += [(x + half * k / 3, y) for k in range(-3, 4)]
