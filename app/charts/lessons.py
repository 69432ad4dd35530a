"""Pictures for the lessons."""

from collections import Counter
from collections.abc import Sequence

from ..explain.report import BinaryReport
from .canvas import WIDTH, Chart, box, dots
from .plot import Axis, Plot


def overlapping_groups(
    positives: Sequence[int],
    negatives: Sequence[int],
    threshold: int,
    step: int,
    report: BinaryReport,
) -> Chart:
    """Histograms of scores from 0 to 100: positives above the line, negatives below."""
    lang, names = report.voice.lang, report.voice.names
    up, down = (Counter(score // step * step for score in side) for side in (positives, negatives))
    plot = Plot(
        lang.say("The scores of both classes, split by the threshold"),
        Axis(lang.say("Score"), 0, 100, {at: lang.numbers.integer(at) for at in range(0, 101, 20)}),
        Axis("", -max(down.values()) - 1, max(up.values()) + 3, {0: ""}),
        height=240,
    )
    for bins, sign, (below, above) in ((up, 1, ("fn", "tp")), (down, -1, ("tn", "fp"))):
        for cell in (below, above):
            bars = (
                box(
                    plot.x(at) + 0.7,
                    plot.y(0),
                    plot.x(step) - plot.x(0) - 1.4,
                    plot.y(sign * n) - plot.y(0),
                )
                for at, n in bins.items()
                if (at >= threshold) == (cell == above)
            )
            plot.chart.path(f"cases {cell}", "".join(bars))
    plot.rule(threshold, lang.say("Threshold"))
    plot.chart.label(plot.x(0), plot.y(0) - 22, names["positive"], "halo")
    plot.chart.label(WIDTH - 16, plot.y(0) + 44, names["negative"], "halo end")
    return plot.chart


def scatter(report: BinaryReport) -> Chart:
    """The two label columns as 0 and 1, with their least-squares line."""
    lang, counts = report.voice.lang, report.counts
    ticks = {float(at): lang.numbers.integer(at) for at in (0, 1)}
    plot = Plot(
        lang.say("Predicted against actual class, with the line of best fit"),
        Axis(lang.say("Actual"), -0.3, 1.3, ticks),
        Axis(lang.say("Predicted"), -0.3, 1.3, ticks),
        height=250,
    )
    for cell, (x, y) in {"tp": (1, 1), "fn": (1, 0), "fp": (0, 1), "tn": (0, 0)}.items():
        count = counts.cells[cell]
        top = plot.y(y) - 6.5 * ((count - 1) // 5)
        rows = (
            dots(plot.x(x) - 6.5 * (across - 1), top + 13 * (start // 5), 5, across, 13)
            for start in range(0, count, 5)
            for across in [min(5, count - start)]
        )
        plot.chart.path(f"cases {cell}", "".join(rows))
    at_zero, at_one = counts.fp / (counts.fp + counts.tn), counts.tp / (counts.tp + counts.fn)
    plot.curve("curve series0", [(x, at_zero + x * (at_one - at_zero)) for x in (-0.2, 1.2)])
    return plot.chart
