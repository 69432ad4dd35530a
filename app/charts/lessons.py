"""Pictures for the lessons.

Each mark is a path of its own, always at the same place in the list, so a browser can move it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from ..explain.report import BinaryReport
from ..explain.steps import symbols
from ..explain.terms import CELL_NAMES
from ..stats.counts import CELLS
from .canvas import WIDTH, Chart, box, dots, facing, line, text_width
from .plot import Axis, Plot

HEIGHT = 236
_PEN_WIDTH, _PEN_LEFTS = 190, (4, 206)
_SPAN = WIDTH - 8
_DOTS_DEEP, _DOT_GAP = 5, 14.3
_SWAPPED = {"tp": "tn", "fn": "fp", "fp": "fn", "tn": "tp"}


def _canvas(report: BinaryReport) -> Chart:
    say = report.formatter.lang.say
    said = (f"{say(CELL_NAMES[cell])}: {report.figures[cell]}" for cell in CELLS)
    return Chart("; ".join(said), HEIGHT, title=report.title)


def four_boxes(report: BinaryReport) -> Chart:
    chart, names = _canvas(report), symbols(report.formatter.lang)
    for place, cell in enumerate(CELLS):
        left, top = _PEN_LEFTS[place % 2], 4 + 118 * (place // 2)
        chart.path("pen", box(left, top, _PEN_WIDTH, 108))
        chart.label(left + 10, top + 22, f"{names[cell]} {report.figures[cell]}")
        for number in range(report.counts.cells[cell]):
            chart.path(f"dot {cell}", dots(left + 25 + 35 * number, top + 64, 13))
    return facing(chart, report.formatter.lang.direction)


def rectangles(report: BinaryReport) -> Chart:
    """TP × TN beside FP × FN in unit squares; below, their difference against the root."""
    chart, counts, lang = _canvas(report), report.counts, report.formatter.lang
    names, found = symbols(lang), report.estimate.mcc
    left, floor, span = 50, 120, 300
    unit = span / (counts.tn + counts.fp)
    for cell, start, across, up in (
        ("tp", left, counts.tn, counts.tp),
        ("fn", left + counts.tn * unit, counts.fp, counts.fn),
    ):
        chart.path(f"area {cell}", box(start, floor, across * unit, -up * unit))
    chart.path("area tp", box(left - 2, floor, 2, -counts.tp * unit))  # all that is left at TN = 0
    columns = (f"M{left + k * unit:.1f} {floor}v-100" for k in range(counts.tn + counts.fp + 1))
    rows = (f"M{left} {floor - k * unit:.1f}h{span}" for k in range(1, counts.tp))
    chart.path("squares", "".join([*columns, *rows]))

    chart.track = (left + span, floor - 30), (left, floor - 30)

    def side(x: float, y: float, cell: str, style: str) -> None:
        chart.label(x, y, f"{names[cell]} {report.figures[cell]}", style)

    side(left - 5, floor - counts.tp * unit / 2 + 4, "tp", "end")
    side(left + span + 5, floor - counts.fn * unit / 2 + 4, "fn", "")
    side(left, floor + 17, "tn", "")
    side(left + span, floor + 17, "fp", "end")

    share, middle = found.value or 0.0, WIDTH / 2
    chart.path("pen", box(left, 180, span, 26))
    chart.path("right" if share >= 0 else "behind", box(middle, 180, share * span / 2, 26))
    chart.path("axis", f"M{middle} 176v34")
    for end in (-1, 1):
        chart.label(middle + end * (span / 2 + 14), 197, "+1" if end > 0 else "−1", "middle quiet")
    integer, root = lang.numbers.integer, round(found.denominator, 1)
    blue, orange = integer(counts.tp * counts.tn), integer(counts.fp * counts.fn)
    shown, totals = lang.numbers.amount(root), " × ".join(map(integer, counts.totals.values()))
    relation = "=" if root == found.denominator else "≈"
    division = f"({blue} − {orange}) / {shown} {report.result_expression.relation} {report.value}"
    chart.label(middle, 168, f"\u2066MCC = {division}\u2069", "middle heading")
    chart.label(middle, 228, f"\u2066√({totals}) {relation} {shown}\u2069", "middle quiet")
    return chart


def caught_or_missed(report: BinaryReport, names: Sequence[str]) -> Chart:
    """The actual positives enlarged, under a bar whose boundary is the share caught."""
    chart, counts = _magnified(report, CELLS, ("tp", "fn"), names), report.counts
    caught = _SPAN * counts.tp / (counts.tp + counts.fn)
    chart.path("right", box(4, 62, caught, 8))
    chart.path("behind", box(4 + caught, 62, _SPAN - caught, 8))
    chart.track = (4, 62), (4 + _SPAN, 62)
    return chart


def called_positive(report: BinaryReport, names: Sequence[str], percents: range) -> Chart:
    """The predicted positives enlarged. The grip is where the actual positives end."""
    chart = _magnified(report, ("fn", "tp", "fp", "tn"), ("tp", "fp"), names)
    chart.track = (4 + _SPAN * percents[0] / 100, 30), (4 + _SPAN * percents[-1] / 100, 30)
    return chart


def _magnified(
    report: BinaryReport, order: Sequence[str], pair: tuple[str, str], names: Sequence[str]
) -> Chart:
    """All the cases as a strip, and two neighbouring cells of it enlarged to a hundred dots.

    `names` are for the strip and for each of the two cells.
    """
    chart, cells = _canvas(report), report.counts.cells
    widths = {cell: _SPAN * cells[cell] / report.counts.n for cell in order}
    starts = dict(zip(order, accumulate(widths.values(), initial=4.0), strict=False))
    first, second = pair
    lens = (starts[first], 40), (starts[second] + widths[second], 40), (WIDTH - 4, 72), (4, 72)
    chart.path("lens", "M" + " ".join(f"{x:.1f} {y}" for x, y in lens) + "z")
    chart.label(WIDTH - 4, 13, names[0], "quiet end")
    for cell in order:
        chart.path(f"area {cell}", box(starts[cell], 20, widths[cell], 20))
    for left, name in zip(_PEN_LEFTS, names[1:], strict=True):
        chart.path("pen", box(left, 72, _PEN_WIDTH, HEIGHT - 74))
        fits = text_width(name) <= _PEN_WIDTH
        chart.label(left + _PEN_WIDTH / 2, 90, name, "middle heading" + ("" if fits else " small"))
    in_first = round(100 * cells[first] / (cells[first] + cells[second]))
    for number in range(100):
        is_first = number < in_first
        place = number if is_first else 99 - number
        x = _PEN_LEFTS[0 if is_first else 1] + 14 + 14.7 * (place % 12)
        y = HEIGHT - 13 - 14.7 * (place // 12)
        chart.path(f"dot {first if is_first else second}", dots(x, y, 5.4))
    return chart


def seen_by_f1(report: BinaryReport, swapped: bool, per_dot: int, most_dots: int) -> Chart:
    """The people keep their places when the classes swap. Only the names and F1's frame move."""
    chart, lang = _canvas(report), report.formatter.lang
    for place, position in enumerate(CELLS):
        cell = _SWAPPED[position] if swapped else position
        left, top = _PEN_LEFTS[place % 2] + 3, 26 + 104 * (place // 2)
        chart.path("pen", box(left, top, _PEN_WIDTH - 6, 94))
        chart.label(left + 8, top + 16, f"{symbols(lang)[cell]} {report.figures[cell]}", "heading")
        shown = report.counts.cells[cell] // per_dot
        for number in range(most_dots if position == "tn" else shown):
            column, row = divmod(number, _DOTS_DEEP)
            x, y = left + 13 + _DOT_GAP * column, top + 28 + _DOT_GAP * row
            chart.path(f"dot {cell}", dots(x, y, 5.4 if number < shown else 0))
    edge = _PEN_LEFTS[1] + 9  # of the last pen's dots
    chart.track = (edge, 187), (edge + _DOT_GAP * most_dots / _DOTS_DEEP, 187)
    corner = (2, 125) if swapped else (398, 125)
    frame = (
        [(200, 21), (398, 21), (398, 229), (2, 229), corner, (200, 125)]
        if swapped
        else [(2, 21), (398, 21), corner, (200, 125), (200, 229), (2, 229)]
    )
    chart.path("frame", line(frame) + "z")
    x, style = (WIDTH - 2, "end") if swapped else (2, "")
    chart.label(x, 14, lang.say("What F1 looks at"), f"series3 heading {style}")
    return facing(chart, lang.direction)


def overlapping_groups(
    positives: Sequence[int],
    negatives: Sequence[int],
    threshold: int,
    step: int,
    report: BinaryReport,
) -> Chart:
    """Histograms of scores from 0 to 100: positives above the line, negatives below."""
    lang, names = report.formatter.lang, report.formatter.names
    up, down = (Counter(score // step * step for score in side) for side in (positives, negatives))
    plot = Plot(
        lang.say("The scores of both classes, split by the threshold"),
        Axis(lang.say("Score"), 0, 100, {at: lang.numbers.integer(at) for at in range(0, 101, 20)}),
        Axis("", -max(down.values()) - 1, max(up.values()) + 1, {0: ""}),
        height=HEIGHT,
    )
    wide = plot.x(step) - plot.x(0) - 2
    for bins, sign, (below, above) in ((up, 1, ("fn", "tp")), (down, -1, ("tn", "fp"))):
        for at, count in bins.items():
            bar = box(plot.x(at) + 1, plot.y(0), wide, plot.y(sign * count) - plot.y(0))
            plot.chart.path(f"dot {above if at >= threshold else below}", bar)
    plot.rule(threshold, lang.say("Threshold"), style="frame")
    plot.chart.track = (plot.x(0), 36), (plot.x(100), 36)
    plot.chart.label(plot.x(0) - 4, plot.y(0) - 22, names["positive"], "halo heading")
    plot.chart.label(WIDTH - 12, plot.y(0) + 44, names["negative"], "halo end heading")
    return plot.chart


def with_test_set(chart: Chart, report: BinaryReport, sizes: range) -> Chart:
    """Beneath the chart, the newest test set as a strip that is as long as it has cases."""
    top, per_case = chart.height + 24, (WIDTH - 44) / sizes[-1]
    strip = [("pen", box(22, top, per_case * sizes[-1], 14))]
    widths = [report.counts.cells[cell] * per_case for cell in CELLS]
    for cell, left, width in zip(CELLS, accumulate(widths, initial=22.0), widths, strict=False):
        strip.append((f"area {cell}", box(left, top, width, 14)))
    chart.paths[:0] = strip  # ahead of the marks that grow in number, so that it keeps its place
    chart.label(WIDTH - 22, top - 8, report.formatter.lang.say("This test set"), "quiet end")
    chart.track = (22 + per_case * sizes[0], top + 7), (22 + per_case * sizes[-1], top + 7)
    chart.height = top + 20
    return chart


def slope(report: BinaryReport) -> float:
    """Of the least-squares line: between the mean predictions of the two classes."""
    counts = report.counts
    return counts.tp / (counts.tp + counts.fn) - counts.fp / (counts.fp + counts.tn)


def scatter(report: BinaryReport) -> Chart:
    """The two label columns as 0 and 1, with their least-squares line."""
    lang, counts = report.formatter.lang, report.counts
    ticks = {float(at): lang.numbers.integer(at) for at in (0, 1)}
    plot = Plot(
        lang.say("Predicted against actual class, with the line of best fit"),
        Axis(lang.say("Actual"), -0.25, 1.25, ticks),
        Axis(lang.say("Predicted"), -0.3, 1.3, ticks),
        height=HEIGHT,
    )
    at_zero = counts.fp / (counts.fp + counts.tn)
    plot.curve("frame", [(x, at_zero + x * slope(report)) for x in (-0.2, 1.2)])
    plot.chart.track = (plot.x(1.2), plot.y(1.2)), (plot.x(1.2), plot.y(-0.2))
    for actual, high, low in ((0, "fp", "tn"), (1, "tp", "fn")):
        size = counts.cells[high] + counts.cells[low]
        for number in range(size):
            is_high = number < counts.cells[high]
            row, column = divmod(number if is_high else size - 1 - number, 5)
            middle_row = (counts.cells[high if is_high else low] - 1) // 5 / 2
            x, y = plot.x(actual) + 14 * (column - 2), plot.y(is_high) + 14 * (row - middle_row)
            plot.chart.path(f"dot {high if is_high else low}", dots(x, y, 5.2))
    return plot.chart
