"""Estimates with their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, Report
from ..explain.steps import symbols
from ..stats.comparison import MccComparison
from ..stats.estimate import Estimate
from ..stats.interval import Interval
from .canvas import WIDTH, Chart, dots, shortened, text_width
from .plot import covering_ticks

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport
    from ..explain.reconstruction import ReconstructionReport

_MARGIN = 22
_ROW = 46
_WHOLE_SCALE = (-1, -0.5, 0, 0.5, 1)


@dataclass(frozen=True, slots=True)
class Scale:
    chart: Chart
    ticks: Sequence[float] = _WHOLE_SCALE
    left: int = _MARGIN

    def x(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return self.left + (value - low) / (high - low) * (WIDTH - _MARGIN - self.left)

    def axis(self, y: float, formatter: Formatter) -> None:
        marks = "".join(f"M{self.x(at):.0f} {y - 4}v8" for at in self.ticks)
        self.chart.path("axis", f"M{self.left} {y}H{WIDTH - _MARGIN}{marks}")
        for at in self.ticks:
            sign = "+" if at > 0 > self.ticks[0] else ""
            self.chart.label(
                self.x(at), y + 21, sign + formatter.lang.numbers.exact(at), "quiet middle"
            )

    def whisker(
        self, y: float, value: float | None, interval: Interval | None, style: str = ""
    ) -> None:
        radius = 5.0
        if interval:
            low, high = self.x(interval.low), self.x(interval.high)
            radius = min(radius, max(2.5, (high - low) / 4))  # or it would hide a short interval
            self.chart.path(f"whisker {style}", f"M{low:.1f} {y - 5}v10m0-5H{high:.1f}m0-5v10")
        if value is not None:
            self.chart.path(f"point {style}", dots(self.x(value), y, radius))

    def row(self, index: int, name: str, one: Estimate, text: str) -> None:
        y = 28 + index * _ROW
        self.chart.path("grid", f"M{_MARGIN} {y}H{WIDTH - _MARGIN}")
        if self.ticks[0] <= 0 <= self.ticks[-1]:
            self.chart.path("axis", f"M{self.x(0):.1f} {y - 6}v12")
        room = max(70, WIDTH - 2 * _MARGIN - text_width(text))
        self.chart.label(_MARGIN, y - 13, shortened(name, room))
        self.chart.label(WIDTH - _MARGIN, y - 13, text, "quiet end")
        self.whisker(y, one.mcc.value, one.interval)
        self.runs(y + 10, one)

    def runs(self, y: float, one: Estimate) -> None:
        values = one.runs.values if one.runs else ()
        self.chart.path("run", "".join(dots(self.x(value), y, 2.2) for value in values))


def scale(report: Report) -> Chart:
    drawing, say = (
        Scale(Chart(report.summary, 54, title=report.summary)),
        report.formatter.lang.say,
    )
    drawing.axis(12, report.formatter)
    drawing.chart.label(WIDTH / 2, 49, say("chance"), "quiet middle")
    drawing.chart.label(WIDTH - 4, 49, say("always right"), "quiet end")
    if isinstance(report, BinaryReport):  # With more classes, always wrong is above −1.
        drawing.chart.label(4, 49, say("always wrong"), "quiet")
    drawing.whisker(12, report.estimate.mcc.value, report.estimate.interval)
    drawing.runs(2, report.estimate)
    return drawing.chart


def of_a_reconstruction(report: ReconstructionReport) -> Chart | None:
    """The range of possible values on the whole scale, inside their intervals."""
    if report.only:
        return scale(report.only)
    if not report.found.consistent or not (span := report.fits.mcc_range):
        return None
    said = f"MCC {report.span(report.fits)}"
    drawing = Scale(Chart(said, 40, title=said))
    drawing.axis(12, report.formatter)
    drawing.whisker(12, None, report.interval)
    drawing.chart.path("stretch", f"M{drawing.x(span[0]):.1f} 12H{drawing.x(span[1]) + 0.1:.1f}")
    return drawing.chart


def forest(rows: list[tuple[str, Estimate]], formatter: Formatter, level: float) -> Chart:
    """Its axis covers the intervals, and no more. Under each is a dot for every run."""
    texts = [formatter.with_span(one.mcc.exact, one.interval) for _, one in rows]
    values = [one.mcc.value for _, one in rows if one.mcc.value is not None]
    values += [
        end for _, one in rows if one.interval for end in (one.interval.low, one.interval.high)
    ]
    values += [value for _, one in rows if one.runs for value in one.runs.values]
    description = "; ".join(f"{name}: {text}" for (name, _), text in zip(rows, texts, strict=True))
    title = formatter.lang.say("MCC with its {level} interval", level=formatter.level(level))
    chart = Chart(description, len(rows) * _ROW + 36, title=title)
    drawing = Scale(chart, covering_ticks(min(values), max(values)) if values else _WHOLE_SCALE)
    for index, ((name, one), text) in enumerate(zip(rows, texts, strict=True)):
        drawing.row(index, name, one, text)
    drawing.axis(len(rows) * _ROW + 10, formatter)
    return chart


def of_models(report: EvaluationReport) -> Chart:
    found = report.evaluation
    rows = [(model.name, model.expected.estimate) for model in found.ranked if model.expected]
    return forest(rows, report.formatter, found.level)


def by_method(report: BinaryReport) -> Chart:
    rows = [(report.formatter.method(name), x) for name, x in report.result.by_each_method.items()]
    return forest(rows, report.formatter, report.level)


def difference(comparison: MccComparison, formatter: Formatter) -> Chart:
    interval, value = comparison.interval, comparison.difference
    said = f"{formatter.lang.say('Difference')}: {formatter.with_span(value, None)}"
    said += f" ({formatter.interval(interval)})" if interval else ""
    reach = max(-interval.low, interval.high) if interval else 1
    drawing = Scale(Chart(said, 40, title=said), covering_ticks(-reach, reach))
    drawing.axis(12, formatter)
    drawing.whisker(12, None if value is None else float(value), interval)
    return drawing.chart


def repeated_samples(
    samples: dict[int, Estimate], truth: float, rows: int, formatter: Formatter
) -> Chart:
    """The newest draw next to the axis, against the true value."""
    lang, step = formatter.lang, 15
    description = lang.say("The MCC and interval of each test set, beside the true value")
    lowest = min((x.interval.low for x in samples.values() if x.interval), default=0)
    drawing = Scale(Chart(description, rows * step + 56), covering_ticks(min(lowest, -0.2), 1))
    drawing.axis(rows * step + 30, formatter)
    drawing.chart.path("rule", f"M{drawing.x(truth):.1f} 18v{rows * step + 12}")
    drawing.chart.label(drawing.x(truth), 12, lang.say("True MCC"), "middle")
    # A draw keeps its place in the list while it is shown, so that it slides up.
    for draw in sorted(samples, key=lambda draw: (draw - 1) % rows):
        age, sample = max(samples) - draw, samples[draw]
        y = (rows - age) * step + 12
        drawing.whisker(y, sample.mcc.value, sample.interval, "faint" if age else "")
    return drawing.chart


def card(report: BinaryReport) -> Chart:
    """The result at a glance, for a README or a slide."""
    formatter, interval = report.formatter, report.estimate.interval
    drawing = Scale(Chart(report.summary, 168))
    room, chart = WIDTH - 2 * _MARGIN, drawing.chart
    chart.label(_MARGIN, 38, report.title, "large" if text_width(report.title) < room / 2 else "")
    if interval:
        chart.label(_MARGIN, 60, formatter.interval(interval), "quiet")
    drawing.axis(86, formatter)
    drawing.whisker(86, report.estimate.mcc.value, interval)
    cells = (f"{name} {report.figures[cell]}" for cell, name in symbols(formatter.lang).items())
    chart.label(_MARGIN, 134, shortened(" · ".join(cells), room))
    note = formatter.lang.say("Threshold tuned on these data") if report.tuned else report.headline
    chart.label(_MARGIN, 154, shortened(note, room), "quiet")
    return chart
