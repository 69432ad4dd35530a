"""Models over several data sets, in words."""

from functools import cached_property

from ..analysis.datasets import DifferenceOverDatasets, OverDatasets
from ..analysis.evaluation import Evaluation
from ..analysis.study import Study
from ..stats.significance import PValue
from .evaluation import CROSS_FITTED, SELECTED, EvaluationReport
from .formatter import Formatter
from .interpretation import OPTIMISTIC
from .language import message
from .runs import about_undefined
from .standing import Gap, against


class DatasetsReport:
    difference_sentence = message("The mean MCC of “{a}” minus that of “{b}” was {value}.")

    def __init__(self, found: OverDatasets, formatter: Formatter) -> None:
        self.evaluation, self.formatter, self.lang = found, formatter, formatter.lang
        self.baseline = found.reference or found.ranked[0].name

    @cached_property
    def datasets(self) -> dict[str, EvaluationReport]:
        each = self.evaluation.datasets.items()
        return {name: EvaluationReport(own, self.formatter) for name, own in each}

    def report_of(self, name: str) -> None:
        """A mean has no one matrix."""

    def only(self, name: str) -> DatasetsReport:
        return DatasetsReport(self.evaluation.only(name), self.formatter)

    def dataset_name(self, name: str) -> str:
        return name or self.lang.say("(blank)")

    def summary(self, name: str) -> str:
        mean = self.evaluation.model(name).observed
        return self.lang.plural(
            "The mean MCC over {count} data set is {value}.",
            "The mean MCC over {count} data sets is {value}.",
            mean.spread.count,
            value=self.formatter.with_span(mean.spread.mean, mean.interval),
        )

    def difference(self, name: str, other: str) -> Gap | None:
        found = self.evaluation.between(name, other)
        if not found or not found.mean:
            return None
        gap = Gap(found.mean.spread.mean, found.mean.interval)
        return gap if found.a == name else gap.turned()

    def p_values(self, found: DifferenceOverDatasets) -> list[str]:
        each = found.p_value, found.p_adjusted
        return [self.lang.formula(self.formatter.p_value(PValue(x, exact=True))) for x in each]

    @property
    def has_optimistic_results(self) -> bool:
        return any(report.has_optimistic_results for report in self.datasets.values())

    def verdict(self) -> list[str]:
        found, lang, name = self.evaluation, self.lang, self.baseline
        if not found.differences:
            return [self.summary(name)]
        highest = lang.say("“{name}” has the highest mean MCC over the data sets.", name=name)
        said = [] if found.reference else [highest]
        if self.has_optimistic_results:
            return [*said, lang.say(OPTIMISTIC)]
        pairs = {x.name: found.between(x.name, name) for x in found.ranked}
        said += against(name, {other: x.winner for other, x in pairs.items() if x}, lang)
        return said + self.about_too_few()

    def about_too_few(self) -> list[str]:
        if not (needed := self.evaluation.datasets_needed):
            return []
        return [
            self.lang.say(
                "With so few data sets the test cannot name a winner, whatever the results. It "
                "needs at least {count}.",
                count=needed,
            )
        ]

    def score_of(self, pair: DifferenceOverDatasets) -> str:
        return self.lang.say(
            "Against “{b}”, “{a}” won on {wins}, tied on {ties} and lost on {losses} of the data "
            "sets (adjusted {p}).",
            **{name: getattr(pair, name) for name in ("a", "b", "wins", "ties", "losses")},
            p=self.p_values(pair)[1],
        )

    def conditions(self) -> list[str]:
        """What must be said with the means."""
        found, say = self.evaluation, self.lang.say
        said = [say("Each data set counts once in a mean, whatever its size.")]
        said += about_undefined(sum(x.expected.spread.undefined for x in found.models), self.lang)
        if any(len(model.results) < len(found.datasets) for model in found.models):
            said.append(
                say(
                    "Some models lack a data set. A mean is over the model’s own data sets, a "
                    "difference over those that the two share, and a rank over those that all have."
                )
            )
        if any(x.held_out for model in found.models for x in model.results.values()):
            said.append(say(CROSS_FITTED))
        return said

    def cautions(self) -> list[str]:
        """What must be said with the differences."""
        if not self.evaluation.differences:
            return []
        test = self.lang.say(
            "The verdict is that of the Wilcoxon signed-rank test over the data sets, with Holm’s "
            "correction."
        )
        return [test] if self.evaluation.reference else [test, self.lang.say(SELECTED)]


StudyReport = EvaluationReport | DatasetsReport


def report_of(found: Study, formatter: Formatter) -> StudyReport:
    if isinstance(found, Evaluation):
        return EvaluationReport(found, formatter)
    return DatasetsReport(found, formatter)
