"""How a threshold was picked, and what to expect of it, in sentences."""

from ..analysis.evaluation import ModelEvaluation
from ..stats.thresholds import ThresholdRule
from .formatter import Formatter
from .language import Language, message

RULE_NAMES = {
    "mcc": message("For the best MCC"),
    "youden": message("By Youden’s J"),
    "sensitivity": message("For a required sensitivity"),
    "specificity": message("For a required specificity"),
}
_RULES = {
    "mcc": message("The threshold was picked for the best MCC."),
    "youden": message("The threshold was picked for the highest Youden’s J."),
    "sensitivity": message("The threshold was picked for a sensitivity of at least {target}."),
    "specificity": message("The threshold was picked for a specificity of at least {target}."),
}


def about_the_rule(rule: ThresholdRule, lang: Language) -> str:
    return lang.say(_RULES[rule.kind], target=lang.numbers.percent(rule.target or 0, places=6))


def about_tuning(model: ModelEvaluation, part: str | None, lang: Language) -> list[str]:
    if not model.rule:
        return []
    said = [about_the_rule(model.rule, lang)]
    if part is not None:
        said.append(lang.say("It was tuned on the part “{name}”.", name=part))
    if model.threshold is None:
        low, high = (lang.numbers.exact(end(model.thresholds)) for end in (min, max))
        said.append(lang.say("Each run has its own, from {low} to {high}.", low=low, high=high))
    return said


def on_new_cases(model: ModelEvaluation, formatter: Formatter) -> str | None:
    if not model.held_out:
        return None
    estimate = model.held_out.estimate
    return formatter.lang.say(
        "On new cases, expect an MCC of {value}, as estimated by cross-fitting.",
        value=formatter.with_span(estimate.mcc.exact, estimate.interval),
    )
