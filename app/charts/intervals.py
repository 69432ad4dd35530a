"""Estimates with their intervals, on the scale from −1 to +1."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..explain.report import BinaryReport, Report
from ..explain.steps import symbols
from ..explain.voice import Voice
from ..stats.comparison import Comparison
from ..stats.estimate import Estimate
from ..stats.interval import Interval
from .canvas import WIDTH, Chart, dots, shortened, text_width

_MARGIN = 22
_ROW = 38


@dataclass(frozen=True, slots=True)
class _Scale:
    chart: Chart
    reach: int = 1

    def x(self, value: float) -> float:
        return WIDTH / 2 + value / self.reach * (WIDTH / 2 - _MARGIN)

    def axis(self, y: float, voice: Voice) -> None:
        ticks = [self.reach * k / 2 for k in range(-2, 3)]
        marks = "".join(f"M{self.x(at):.0f} {y - 4}v8" for at in ticks)
        self.chart.path("axis", f"M{_MARGIN} {y}H{WIDTH - _MARGIN}{marks}")
        for at in ticks:
            text = "+" * (at > 0) + voice.lang.numbers.exact(at)
            self.chart.label(self.x(at), y + 21, text, "quiet middle")

    def whisker(
        self, y: float, value: float | None, interval: Interval | None, style: str = ""
    ) -> None:
        if interval:
            low, high = self.x(interval.low), self.x(interval.high)
            self.chart.path(f"whisker {style}", f"M{low:.1f} {y - 5}v10m0-5H{high:.1f}m0-5v10")
        if value is not None:
            self.chart.path(f"point {style}", dots(self.x(value), y, 5))

    def row(
        self, index: int, name: str, value: float | None, interval: Interval | None, text: str
    ) -> None:
        y = 28 + index * _ROW
        self.chart.path("grid", f"M{_MARGIN} {y}H{WIDTH - _MARGIN}")
        self.chart.path("axis", f"M{WIDTH / 2} {y - 6}v12")
        room = max(70, WIDTH - 2 * _MARGIN - text_width(text))
        self.chart.label(_MARGIN, y - 11, shortened(name, room))
        self.chart.label(WIDTH - _MARGIN, y - 11, text, "quiet end")
        self.whisker(y, value, interval)


def _figures(value: str, interval: Interval | None, voice: Voice) -> str:
    return f"{value} ({voice.span(interval)})" if interval else value


def scale(report: Report) -> Chart:
    drawing = _Scale(Chart(report.summary, 40))
    drawing.axis(12, report.voice)
    drawing.whisker(12, report.result.mcc.value, report.result.interval)
    return drawing.chart


def forest(
    rows: list[tuple[str, Estimate]], voice: Voice, mean: tuple[str, float] | None = None
) -> Chart:
    lines = [
        (name, e.mcc.value, e.interval, _figures(voice.number(e.mcc.exact), e.interval, voice))
        for name, e in rows
    ]
    if mean:
        lines.append((*mean, None, voice.number(mean[1])))
    description = "; ".join(f"{name}: {text}" for name, _, _, text in lines)
    drawing = _Scale(Chart(description, len(lines) * _ROW + 36))
    for index, row in enumerate(lines):
        drawing.row(index, *row)
    drawing.axis(len(lines) * _ROW + 10, voice)
    return drawing.chart


def by_method(estimates: Mapping[str, Estimate], voice: Voice) -> Chart:
    return forest([(voice.method(method), result) for method, result in estimates.items()], voice)


def difference(comparison: Comparison, voice: Voice) -> Chart:
    interval, value = comparison.interval, comparison.difference
    text = _figures(voice.number(value), interval, voice)
    wide = interval and max(-interval.low, interval.high) > 1
    drawing = _Scale(Chart(f"{voice.lang.say('Difference')}: {text}", 40), reach=2 if wide else 1)
    drawing.axis(12, voice)
    drawing.whisker(12, None if value is None else float(value), interval)
    return drawing.chart


def repeated_samples(samples: list[Estimate], truth: float, rows: int, voice: Voice) -> Chart:
    """The newest sample on top, against the true value."""
    lang = voice.lang
    description = lang.say("The MCC and interval of each test set, beside the true value")
    drawing = _Scale(Chart(description, rows * 14 + 62))
    drawing.chart.path("rule", f"M{drawing.x(truth):.1f} 18v{rows * 14 + 16}")
    true_value = lang.say("True MCC: {value}", value=voice.number(truth))
    drawing.chart.label(drawing.x(truth), 12, true_value, "middle")
    for index, sample in enumerate(reversed(samples)):
        drawing.whisker(30 + index * 14, sample.mcc.value, sample.interval, "faint" * bool(index))
    drawing.axis(rows * 14 + 34, voice)
    return drawing.chart


def card(report: BinaryReport) -> Chart:
    """The result at a glance, for a README or a slide."""
    voice, interval = report.voice, report.result.interval
    drawing = _Scale(Chart(report.summary, 168))
    room, chart = WIDTH - 2 * _MARGIN, drawing.chart
    chart.label(_MARGIN, 38, report.title, "large" if text_width(report.title) < room / 2 else "")
    if interval:
        chart.label(_MARGIN, 60, voice.interval(interval), "quiet")
    drawing.axis(86, voice)
    drawing.whisker(86, report.result.mcc.value, interval)
    cells = (f"{name} {report.figures[cell]}" for cell, name in symbols(voice.lang).items())
    chart.label(_MARGIN, 134, shortened(" · ".join(cells), room))
    note = voice.lang.say("Threshold tuned on these data") if report.tuned else report.headline
    chart.label(_MARGIN, 154, shortened(note, room), "quiet")
    return chart
