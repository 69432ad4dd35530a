"""Each model's MCC on each data set."""

from ..explain.datasets import DatasetsReport
from .canvas import WIDTH, Chart, dots, shortened, text_width
from .intervals import Scale
from .plot import covering_ticks

_ROW, _NAMES, _LEGEND_ROW = 24, 112, 19
_SERIES = (0, 3, 2, 4, 1)
# Shapes as well as colours, for print in black and white. Each is drawn from its centre.
_SHAPES = ("m-4-4h8v8h-8z", "m0-5.5l5 9h-10z", "m0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z", "m0 5.5l5-9h-10z")


def _mark(chart: Chart, place: int, x: float, y: float) -> None:
    """Past a handful, models are faint and unnamed."""
    if place >= len(_SERIES):
        return chart.path("run", dots(x, y, 2.5))
    outline = f"M{x:.1f} {y}{_SHAPES[place - 1]}" if place else dots(x, y, 4.5)
    return chart.path(f"mark fill{_SERIES[place]}", outline)


def by_dataset(report: DatasetsReport) -> Chart:
    found, formatter, say = report.evaluation, report.formatter, report.lang.say
    models = found.ranked
    rows = [
        (
            report.dataset_name(name),
            [(x.results[name].mcc or 0) if name in x.results else None for x in models],
        )
        for name in found.datasets
    ]
    rows.append((say("Mean"), [model.expected.spread.mean for model in models]))
    values = [value for _, row in rows for value in row if value is not None]
    title, bottom = say("MCC on each data set"), len(rows) * _ROW + 6
    chart = Chart(title, bottom + 46, title=title)
    scale = Scale(chart, covering_ticks(min(values), max(values)), left=_NAMES)
    for index, (name, row) in enumerate(rows):
        y = 12 + index * _ROW
        chart.path("grid", f"M{_NAMES} {y}H{scale.x(scale.ticks[-1]):.0f}")
        style = "end heading" if index == len(rows) - 1 else "end"
        chart.label(_NAMES - 10, y + 4, shortened(name, _NAMES - 10), style)
        for place, value in reversed([*enumerate(row)]):
            if value is not None:
                _mark(chart, place, scale.x(value), y)
    scale.axis(bottom, formatter)
    chart.label((_NAMES + WIDTH - 22) / 2, bottom + 39, "MCC", "quiet middle")
    for place, model in enumerate(models[: len(_SERIES)]):
        y, mean = int(chart.height) + 12, formatter.number(model.expected.spread.mean)
        _mark(chart, place, 28, y - 4)
        chart.label(42, y, shortened(model.name, WIDTH - 70 - text_width(mean)))
        chart.label(WIDTH - 22, y, mean, "quiet end")
        chart.height += _LEGEND_ROW
    return chart
