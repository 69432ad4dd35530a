"""What a model's scores show, and why a figure is missing, in sentences."""

from ..stats.calibration import Calibration
from ..stats.scores import ScoreSummary
from .formatter import Formatter
from .language import Language


def about_scores(scores: ScoreSummary, are_plain: bool, lang: Language) -> list[str]:
    say, said, calibration = lang.say, [], scores.calibration
    if scores.roc_auc is None:
        said.append(say("The curves and their areas need cases of both actual classes."))
    elif not scores.best:
        said.append(say("Every case has the same score, so there is no best threshold."))
    elif not scores.auc_interval and are_plain:
        said.append(
            say(
                "The ROC AUC has no interval: the classes’ scores do not overlap, or one class has "
                "a single case."
            )
        )
    if seems_reversed(scores):
        said.append(say("The ROC AUC is under one half: the scores seem to run the wrong way."))
    if not calibration:
        return [*said, say("Calibration and the Brier score need probabilities from 0 to 1.")]
    if scores.best and not calibration.slope:
        said.append(say("There is no calibration slope, since the classes’ scores do not overlap."))
    if calibration.has_certainties and calibration.intercept:
        said.append(
            say(
                "For the calibration slope and intercept, a score of exactly 0 or 1 is taken as "
                "twice as sure, in odds, as the surest other score, and as at least 99.5% sure."
            )
        )
    return said


def seems_reversed(scores: ScoreSummary) -> bool:
    return scores.roc_auc is not None and scores.roc_auc < 0.5


def calibration_figures(found: Calibration, formatter: Formatter) -> dict[str, str]:
    say = formatter.lang.say
    fitted = {say("Calibration slope"): found.slope, say("Calibration intercept"): found.intercept}
    figures = {name: formatter.with_span(x.value, x.interval) for name, x in fitted.items() if x}
    return figures | {say("Brier score"): formatter.number(found.brier)}


def about_calibration(found: Calibration, lang: Language) -> list[str]:
    """Only what the intervals show: a slope of 1 and an intercept of 0 are perfect."""
    slope, intercept = (x.interval if x else None for x in (found.slope, found.intercept))
    said = []
    if slope and slope.high < 1:
        said.append(lang.say("The slope is below 1: the probabilities are too extreme."))
    if slope and slope.low > 1:
        said.append(lang.say("The slope is above 1: the probabilities are too cautious."))
    if intercept and intercept.high < 0:
        said.append(
            lang.say("The intercept is below 0: the probabilities are too high on average.")
        )
    if intercept and intercept.low > 0:
        said.append(lang.say("The intercept is above 0: the probabilities are too low on average."))
    return said
