"""Charts of a classifier's scores."""

from collections.abc import Mapping, Sequence

from ..analysis.evaluation import ModelEvaluation
from ..explain.formatter import Formatter
from ..explain.language import Language
from ..explain.terms import METRIC_TERMS
from ..stats.calibration import Calibration
from ..stats.coefficient import float_mcc
from ..stats.counts import Counts
from ..stats.metrics import ratio
from ..stats.scores import ScoreSummary
from .canvas import Chart, Point
from .plot import SQUARE, Axis, Plot, linear_axis

_SERIES = (0, 3, 2, 4, 1)
_DIAGONAL = [(0.0, 0.0), (1.0, 1.0)]


def _share_axis(metric: str, lang: Language) -> Axis:
    return linear_axis(lang.say(METRIC_TERMS[metric].name), 0, 1, lang)


def _point(counts: Counts, x: str, y: str) -> Point:
    (a, b), (c, d) = ratio(x, counts), ratio(y, counts)
    return a / b, c / d


def threshold_plot(
    name: str, scores: ScoreSummary, chosen: float | None, lang: Language, marks_best: bool = True
) -> Plot | None:
    points = [
        (c.threshold, float_mcc(**c.counts.cells)) for c in scores.cuts if not c.counts.empty_totals
    ]
    if not scores.best or not scores.youden:
        return None
    plot = Plot(
        lang.say("MCC against threshold"),
        linear_axis(
            lang.say("Threshold"), scores.cuts[0].threshold, scores.cuts[-1].threshold, lang
        ),
        linear_axis("MCC", -1 if min(y for _, y in points) < -0.02 else -0.02, 1, lang),
    )
    plot.curve("curve series0", points)
    plot.rule(scores.best.threshold if chosen is None else chosen, style="rule cursor")
    values = dict(points)
    marked = (scores.youden, lang.say("Youden")), (scores.best, lang.say("Best MCC"))
    for cut, words in marked if marks_best else ():
        is_best = cut is scores.best
        point = cut.threshold, values[cut.threshold]
        plot.marker(point, words, "point" if is_best else "point faint", below=not is_best)
    plot.legend([("curve series0", name, "")])
    return plot


def _by_recall(scores: ScoreSummary) -> list[Counts]:
    found = (cut.counts for cut in scores.cuts if cut.counts.tp + cut.counts.fp)
    return sorted(found, key=lambda counts: counts.tp + counts.fp)


def _overlay(
    plot: Plot, curves: dict[str, tuple[list[Point], str]], title: str, point: Point | None
) -> Chart:
    """The first is drawn on top. Past a handful, curves are faint and unnamed."""
    styles = [f"curve series{x}" for x in _SERIES] + ["curve series-rest"] * len(curves)
    drawn = list(zip(styles, curves.items(), strict=False))
    for style, (_, (points, _)) in reversed(drawn):
        plot.curve(style, points)
    if point:
        plot.marker(point)
    plot.legend([(style, name, figure) for style, (name, (_, figure)) in drawn[: len(_SERIES)]])
    plot.chart.title = title
    return plot.chart


def roc(models: Mapping[str, ScoreSummary], formatter: Formatter, at: Counts | None) -> Chart:
    lang = formatter.lang
    plot = Plot(
        lang.say("ROC curve"), _share_axis("fpr", lang), _share_axis("recall", lang), SQUARE
    )
    plot.curve("rule", _DIAGONAL)
    curves: dict[str, tuple[list[Point], str]] = {
        name: (
            [(0, 0), *(_point(counts, "fpr", "recall") for counts in _by_recall(scores)), (1, 1)],
            formatter.with_span(scores.roc_auc, scores.auc_interval),
        )
        for name, scores in models.items()
    }
    levels = [x.auc_interval.level for x in models.values() if x.auc_interval]
    title = (
        lang.say(
            "ROC curve, and ROC AUC with its {level} interval", level=formatter.level(levels[0])
        )
        if levels
        else lang.say("ROC curve")
    )
    return _overlay(plot, curves, title, _point(at, "fpr", "recall") if at else None)


def precision_recall(
    models: Mapping[str, ScoreSummary], formatter: Formatter, at: Counts | None
) -> Chart:
    lang = formatter.lang
    axes = _share_axis("recall", lang), _share_axis("precision", lang)
    plot = Plot(lang.say("Precision–recall curve"), *axes, SQUARE)
    _, prevalence = _point(next(iter(models.values())).cuts[0].counts, "recall", "prevalence")
    plot.curve("rule", [(0, prevalence), (1, prevalence)])
    curves = {
        x: (_stairs(one), formatter.number(one.average_precision)) for x, one in models.items()
    }
    title = lang.say("Precision–recall curve, and average precision")
    point = _point(at, "recall", "precision") if at and at.tp + at.fp else None
    return _overlay(plot, curves, title, point)


def _stairs(scores: ScoreSummary) -> list[Point]:
    """In steps, as average precision sums it: a straight line between points would flatter."""
    stairs: list[Point] = []
    for recall, precision in (_point(c, "recall", "precision") for c in _by_recall(scores)):
        stairs += [(stairs[-1][0] if stairs else 0, precision), (recall, precision)]
    return stairs


def of_models(
    models: Sequence[ModelEvaluation], first: str, formatter: Formatter
) -> dict[str, Chart]:
    """ROC and precision–recall curves. The `first` is on top, with a point at its threshold."""
    ordered = sorted(models, key=lambda model: model.name != first)
    scored = {x.name: x.scores for x in ordered if x.scores and x.scores.area}
    own = ordered[0]
    cut = own.cut_at(own.threshold) if own.name == first and own.threshold is not None else None
    at = cut.counts if cut and own.name in scored else None
    if not scored:
        return {}
    return {
        "roc": roc(scored, formatter, at),
        "precision-recall": precision_recall(scored, formatter, at),
    }


def calibration(name: str, found: Calibration, lang: Language) -> Chart:
    """Bins of equal count with their intervals, above each class's scores."""
    plot = Plot(
        lang.say("Calibration"),
        linear_axis(lang.say("Predicted probability"), 0, 1, lang),
        linear_axis(lang.say("Share that is actually positive"), 0, 1, lang),
        SQUARE,
    )
    plot.curve("rule", _DIAGONAL)
    for at, interval in ((one.mean_score, one.interval) for one in found.bins):
        plot.curve("whisker", [(at, interval.low), (at, interval.high)] if interval else [])
    points = [(one.mean_score, one.share_positive) for one in found.bins]
    plot.curve("curve series0", points)
    for point in points:
        plot.marker(point)
    plot.histograms(
        found.distribution, [lang.say("Actually positive"), lang.say("Actually negative")]
    )
    plot.legend([("curve series0", name, "")])
    return plot.chart
