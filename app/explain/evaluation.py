"""An Evaluation in words: a report for each model, and what can be said between them."""

from dataclasses import dataclass, replace
from decimal import Decimal

from ..analysis.differences import ModelDifference
from ..analysis.evaluation import Evaluation, ModelEvaluation
from ..analysis.results import BinaryResult
from ..problem import listed
from ..stats.interval import Interval
from ..stats.scores import ScoreSummary
from ..text.labels import MAX_NAME_LENGTH
from .formatter import Formatter
from .interpretation import OPTIMISTIC, POOLED
from .report import BinaryReport, MulticlassReport


@dataclass(frozen=True, slots=True)
class Gap:
    """A difference, turned so that it is one model minus the one it is measured against."""

    value: Decimal | float | None
    interval: Interval | None


class EvaluationReport:
    def __init__(self, evaluation: Evaluation, formatter: Formatter) -> None:
        self.evaluation, self.lang = evaluation, formatter.lang
        self.classes = [name[:MAX_NAME_LENGTH] for name in evaluation.classes]
        if evaluation.multilabel:
            # Translators: whether a case has a label, when it may have several.
            self.classes = [self.lang.say("present"), self.lang.say("absent")]
        self.formatter = formatter
        if len(self.classes) == 2:
            self.formatter = replace(formatter, positive=self.classes[0], negative=self.classes[1])
        self.reports = {x.name: self._report(x) for x in evaluation.models if x.result}
        self.baseline = evaluation.reference or evaluation.ranked[0].name
        """What the others are measured against: the reference, or else the highest."""

    def _report(self, model: ModelEvaluation) -> BinaryReport | MulticlassReport:
        result, notes = model.result, self._notes(model)
        assert result
        if not isinstance(result, BinaryResult):
            return MulticlassReport(result, self.classes, self.formatter, notes)
        threshold = None if model.threshold is None else (model.threshold, model.lower)
        report = BinaryReport(result, self.formatter, notes, threshold)
        if self.evaluation.multilabel and model.groups:
            labels = len(model.groups.estimates)
            report.size = self.lang.plural(
                "{count} label, pooled", "{count} labels, pooled", labels
            )
        return report

    def _notes(self, model: ModelEvaluation) -> tuple[str, ...]:
        notes = []
        if self.evaluation.multilabel:
            notes.append(self.lang.say(POOLED))
        if model.unanswered and model.unanswered.count_as_wrong:
            notes.append(
                self.lang.plural(
                    "{count} case has no prediction and counts as wrong. Without it, the MCC "
                    "would be {value}.",
                    "{count} cases have no prediction and count as wrong. Without them, the MCC "
                    "would be {value}.",
                    model.unanswered.n,
                    value=self.formatter.number(model.unanswered.mcc_if_omitted.exact),
                )
            )
        elif model.unanswered:
            notes.append(
                self.lang.plural(
                    "{count} case has no prediction and is left out. Counted as wrong, it would "
                    "make the MCC {value}.",
                    "{count} cases have no prediction and are left out. Counted as wrong, they "
                    "would make the MCC {value}.",
                    model.unanswered.n,
                    value=self.formatter.number(model.unanswered.mcc_if_wrong.exact),
                )
            )
        return tuple(notes)

    def group_name(self, name: str) -> str:
        return name or self.lang.say("(blank)")

    def gap(self, name: str) -> Gap | None:
        """From the baseline."""
        found = self.evaluation.between(name, self.baseline)
        if not found or not found.comparison:
            return None
        value, interval = found.comparison.difference, found.comparison.interval
        if found.a == name:
            return Gap(value, interval)
        turned = interval and replace(interval, low=-interval.high, high=-interval.low)
        return Gap(value and value.copy_negate(), turned)

    def rank_range(self, name: str) -> str:
        best, worst = self.evaluation.ranks(name) or (0, 0)
        integer = self.lang.numbers.integer
        if not best or self.evaluation.model(name).mcc is None or self._is_tuned:
            return ""
        if best == worst:
            return integer(best)
        return self.lang.say("{low} to {high}", low=integer(best), high=integer(worst))

    @property
    def _is_tuned(self) -> bool:
        return any(report.tuned for report in self.reports.values())

    def verdict(self) -> list[str]:
        """Which models can be told from the baseline, most important first."""
        evaluation, say, name = self.evaluation, self.lang.say, self.baseline
        if not evaluation.differences:
            return []
        if evaluation.model(name).mcc is None:
            return [say("The MCC of one model is undefined, so the difference is undefined too.")]
        said = (
            [] if evaluation.reference else [say("“{name}” has the highest MCC here.", name=name)]
        )
        if self._is_tuned:
            return [*said, say(OPTIMISTIC)]
        if evaluation.is_pooled:
            return said
        below, above, alike = list[str](), list[str](), list[str]()
        for other in evaluation.ranked:
            found = evaluation.between(other.name, name)
            if found and found.comparison and found.comparison.interval:
                side = {None: alike, name: below, other.name: above}[found.winner]
                side.append(say("“{name}”", name=other.name))
        if above:
            said.append(
                say("Clearly above “{name}”: {models}.", name=name, models=self._list(above))
            )
        if alike:
            said.append(
                say(
                    "These data cannot tell {models} from “{name}”.",
                    name=name,
                    models=self._list(alike),
                )
            )
        if below:
            said.append(
                say("Clearly below “{name}”: {models}.", name=name, models=self._list(below))
            )
        return said

    def _list(self, names: list[str]) -> str:
        return self.lang.join(names) if len(names) <= 12 else listed(names)

    def conditions(self) -> list[str]:
        """What must be said with all the models' results: once if it holds for all."""
        each = {name: report.conditions() for name, report in self.reports.items()}
        common = [x for x in next(iter(each.values())) if all(x in said for said in each.values())]
        own = ((name, [x for x in said if x not in common]) for name, said in each.items())
        return common + [
            " ".join([self.lang.say("{label}:", label=x), *said]) for x, said in own if said
        ]

    def cautions(self) -> list[str]:
        """What must be said with the differences."""
        evaluation, say, said = self.evaluation, self.lang.say, []
        if (count := len(evaluation.differences)) > 1:
            said.append(
                say(
                    "The intervals of all {count} differences hold together at {level}.",
                    count=count,
                    level=self.formatter.level(evaluation.level),
                )
            )
        if evaluation.differences and not evaluation.reference:
            said.append(
                say("The highest MCC is a little flattered by having been picked as the highest.")
            )
        if any(not found.shared for found in evaluation.differences):
            said.append(
                say("Models that share no case are not compared. An id column pairs their rows.")
            )
        elif any(found.on_fewer_rows for found in evaluation.differences):
            said.append(
                say(
                    "Each model is scored on its own rows, and each difference on the rows that "
                    "the two share."
                )
            )
        return said

    def area_sentence(self, found: ModelDifference) -> str | None:
        if not found.areas:
            return None
        areas = found.areas
        return self.lang.say(
            "ROC area of “{a}” minus that of “{b}”: {value}.",
            a=found.a,
            b=found.b,
            value=self.formatter.with_span(areas.difference, areas.interval),
        )

    def about_scores(self, scores: ScoreSummary) -> list[str]:
        """Why a figure is missing, and whether the scores look reversed."""
        say, said = self.lang.say, []
        if scores.roc_auc is None:
            said.append(say("The curves and their areas need cases of both actual classes."))
        elif not scores.best:
            said.append(say("Every case has the same score, so there is no best threshold."))
        elif not scores.auc_interval and not any(x.sampling for x in self.reports.values()):
            said.append(
                say(
                    "The ROC area has no interval: the classes do not overlap, or one has a single "
                    "case."
                )
            )
        if scores.roc_auc is not None and scores.roc_auc < 0.5:
            said.append(
                say("The ROC area is under one half: the scores seem to run the wrong way.")
            )
        if scores.brier is None:
            said.append(say("Calibration and the Brier score need probabilities from 0 to 1."))
        return said
