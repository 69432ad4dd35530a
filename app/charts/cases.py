"""Pictures of a confusion matrix."""

from math import ceil, sqrt

from ..explain.report import BinaryReport, MulticlassReport
from ..explain.steps import symbols
from ..explain.terms import CELL_NAMES
from ..stats.counts import CELLS
from .canvas import WIDTH, Chart, box, dots, facing, shortened

_MOST_DOTS = 500
_BLOCK_WIDTH, _BLOCK_HEIGHT, _GAP, _CAPTION = 192, 104, 4, 20
MOST_CLASSES = 20
_SHADES = 5


def shows_dots(report: BinaryReport) -> bool:
    return report.counts.n <= _MOST_DOTS and not (report.sampling and report.sampling.unit)


def cases(report: BinaryReport) -> Chart:
    """One dot a case while they can be counted; then squares whose areas are the counts."""
    lang, cells = report.formatter.lang, report.counts.cells
    described = (f"{lang.say(CELL_NAMES[cell])}: {report.figures[cell]}" for cell in CELLS)
    largest, as_dots = max(*cells.values(), 1), shows_dots(report)
    across = max(10, ceil(sqrt(largest * _BLOCK_WIDTH / _BLOCK_HEIGHT)))
    step = round(_BLOCK_WIDTH / across - 0.05, 1)
    tall = ceil(largest / across) * step if as_dots else _BLOCK_HEIGHT
    chart = Chart("; ".join(described), 2 * (tall + _GAP + _CAPTION))
    middle_x, middle_y = WIDTH / 2, chart.height / 2
    chart.path("grid", f"M{middle_x} 0V{chart.height:.1f}M0 {middle_y:.1f}H{WIDTH}")
    for place, cell in enumerate(CELLS):
        # Each cell grows outwards from the centre, where the four meet.
        (lower, right), count = divmod(place, 2), cells[cell]
        sign_x, sign_y = 2 * right - 1, 2 * lower - 1
        x, y = middle_x + sign_x * _GAP, middle_y + sign_y * _GAP
        if as_dots:
            outline = "".join(
                dots(
                    x + sign_x * step / 2,
                    y + sign_y * step * (start // across + 0.5),
                    step * 0.38,
                    min(across, count - start),
                    sign_x * step,
                )
                for start in range(0, count, across)
            )
        else:
            side = max(1.5, tall * sqrt(count / largest))
            outline = box(x, y, sign_x * side, sign_y * side) if count else ""
        chart.path(f"cases {cell}", outline)
        caption = f"{symbols(lang)[cell]} {report.figures[cell]}"
        chart.label(
            x + sign_x * 2, chart.height - 4 if lower else 13, caption, "" if right else "end"
        )
    return facing(chart, lang.direction)


def named_cases(report: BinaryReport) -> Chart:
    """For a first sight of the matrix: each box says in words what it holds."""
    lang, names = report.formatter.lang, symbols(report.formatter.lang)
    chart = Chart(cases(report).description, 250)
    columns = lang.say("Predicted positive"), lang.say("Predicted negative")
    rows = lang.say("Actually positive"), lang.say("Actually negative")
    for place, cell in enumerate(CELLS):
        (row, column), count = divmod(place, 2), report.counts.cells[cell]
        left, top = 2 + 202 * column, 2 + 126 * row
        chart.path("pen", box(left, top, 194, 120))
        chart.label(left + 8, top + 17, rows[row], "heading")
        chart.label(left + 8, top + 32, columns[column], "heading")
        for start in range(0, count, 10):
            across = min(10, count - start)
            chart.path(cell, dots(left + 13, top + 45 + 1.2 * start, 4.4, across, 12))
        chart.label(left + 186, top + 76, report.figures[cell], "end large")
        chart.label(left + 8, top + 113, f"{lang.say(CELL_NAMES[cell])} ({names[cell]})", "quiet")
    return facing(chart, lang.direction)


def two_by_two(report: BinaryReport) -> Chart:
    """The matrix as a figure, with its totals."""
    lang, names = report.formatter.lang, [*report.formatter.names.values()]
    left, top, wide, tall = 92, 44, 122, 64
    chart = Chart(cases(report).description, top + 2 * tall + 24, title=report.summary)
    chart.label(left + wide, 13, lang.say("Predicted"), "quiet middle")
    chart.label(left - 8, top - 9, lang.say("Actual"), "quiet end")
    for at, side in enumerate(("positive", "negative")):
        x, y = left + (at + 0.5) * wide, top + (at + 0.5) * tall + 4
        chart.label(x, top - 9, shortened(names[at], wide - 6), "heading middle")
        chart.label(left - 8, y, shortened(names[at], left - 8), "heading end")
        chart.label(x, chart.height - 6, report.figures[f"predicted_{side}"], "quiet middle")
        chart.label(
            left + 2 * wide + 6, y, shortened(report.figures[f"actual_{side}"], 62), "quiet"
        )
    for place, cell in enumerate(CELLS):
        (row, column), text = divmod(place, 2), report.figures[cell]
        x, y, ink = left + column * wide, top + row * tall, "on-light" if row else "on-dark"
        chart.path(f"cell-{cell}", box(x + 1.5, y + 1.5, wide - 3, tall - 3))
        chart.label(x + wide / 2, y + 19, symbols(lang)[cell], f"middle {ink}")
        size = "large" if len(text) <= 6 else "small" if len(text) > 15 else "heading"
        chart.label(x + wide / 2, y + 48, text, f"middle {size} {ink}")
    return facing(chart, lang.direction)


def heat_map(report: MulticlassReport) -> Chart:
    """Each row's shares; of very many classes, those with the most errors."""
    lang, totals = report.formatter.lang, report.matrix.margins.actual
    errors = [c.fp + c.fn for c in report.matrix.each_against_rest()]
    shown = sorted(sorted(range(len(errors)), key=lambda k: -errors[k])[:MOST_CLASSES])
    left, top = 96, 38
    wide = (WIDTH - left - 2) / len(shown)
    tall = min(wide, 34)
    description = lang.say("Heat map of the matrix: stronger colour is a larger share of the row")
    chart = Chart(description, top + tall * len(shown) + 2, title=report.summary)
    chart.label(left + wide * len(shown) / 2, 13, lang.say("Predicted"), "quiet middle")
    chart.label(left - 6, top - 7, lang.say("Actual"), "quiet end")
    numbered = any(shortened(report.labels[k], wide - 2) != report.labels[k] for k in shown)
    for place, k in enumerate(shown):
        name = report.labels[k]
        short = str(place + 1) if numbered else name
        full = f"{short} {name}" if name != short else name
        small = " small" * (wide < 20)
        chart.label(left + (place + 0.5) * wide, top - 7, short, "middle" + small)
        chart.label(
            left - 6, top + (place + 0.5) * tall + 4, shortened(full, left - 6), "end" + small
        )
    shapes: dict[str, list[str]] = {}
    for row, column, count in report.matrix.only(shown).cells:
        shade = ceil(
            _SHADES * sqrt(count / totals[shown[row]])
        )  # the root tells small shares apart
        x, y = left + column * wide, top + row * tall
        style = f"heat {'right' if row == column else 'wrong'} shade{shade}"
        shapes.setdefault(style, []).append(box(x + 1, y + 1, wide - 2, tall - 2))
        text = report.written(count)
        if shortened(text, wide - 4) == text and tall > 18:
            chart.label(x + wide / 2, y + tall / 2 + 4, text, "middle")
    for style, boxes in shapes.items():
        chart.path(style, "".join(boxes))
    return facing(chart, lang.direction)
