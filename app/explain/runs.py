"""What several runs of a model mean for its result, in sentences."""

from ..stats.estimate import Estimate
from ..stats.spread import Spread
from .formatter import Formatter
from .language import Language


def mean_and_sd(spread: Spread | None, formatter: Formatter) -> str:
    if not spread or spread.sd is None:
        return "–"
    return formatter.lang.formula(
        f"{formatter.number(spread.mean)} ± {formatter.number(spread.sd)}"
    )


def about_undefined(count: int, lang: Language) -> list[str]:
    return [lang.say("An undefined MCC counts as 0 in the mean.")] if count else []


def about_the_runs(estimate: Estimate, formatter: Formatter) -> list[str]:
    lang, runs = formatter.lang, estimate.runs
    if not runs:
        return []
    said = lang.plural(
        "Over {count} run, the MCC has a mean of {mean} and a standard deviation of {sd}.",
        "Over {count} runs, the MCC has a mean of {mean} and a standard deviation of {sd}.",
        runs.count,
        mean=formatter.number(runs.mean),
        sd=formatter.number(runs.sd),
    )
    return [said, *about_undefined(runs.undefined, lang)]


def what_would_help(runs_matter_more: bool, lang: Language) -> str:
    if runs_matter_more:
        return lang.say(
            "Most of the uncertainty comes from training, so more runs would help more than more "
            "cases."
        )
    return lang.say(
        "Most of the uncertainty comes from the test cases, so more cases would help more than "
        "more runs."
    )
