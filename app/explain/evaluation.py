"""An Evaluation in words: a report for each model, and what can be said between them."""

from dataclasses import replace

from ..analysis.differences import ModelDifference
from ..analysis.evaluation import Evaluation, ModelEvaluation
from ..analysis.results import BinaryResult
from ..stats.scores import ScoreSummary
from ..text.labels import MAX_NAME_LENGTH
from . import runs, scores, tuning
from .formatter import Formatter
from .interpretation import OPTIMISTIC, POOLED
from .language import message
from .report import BinaryReport, MulticlassReport
from .sampling import BOTH_SOURCES
from .standing import Gap, against

SELECTED = message("The highest MCC is optimistic, because it was selected as the best.")
CROSS_FITTED = message(
    "Where a threshold was tuned on these cases, the figures are cross-fitted: they are what to "
    "expect on new cases."
)


class EvaluationReport:
    difference_sentence = message("The MCC of “{a}” minus that of “{b}” was {value}.")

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
        notes = tuning.about_tuning(model, self.evaluation.tuned_on, self.lang)
        notes += filter(None, [tuning.on_new_cases(model, self.formatter)])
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

    def report_of(self, name: str) -> BinaryReport | MulticlassReport:
        return self.reports[name]

    def summary(self, name: str) -> str:
        return self.reports[name].summary

    def expectation(self, name: str) -> list[str]:
        """For new cases, if its threshold was tuned on these."""
        return [*filter(None, [tuning.on_new_cases(self.evaluation.model(name), self.formatter)])]

    def only(self, name: str) -> EvaluationReport:
        return EvaluationReport(self.evaluation.only(name), self.formatter)

    @property
    def datasets(self) -> dict[str, EvaluationReport]:
        return {}

    def group_name(self, name: str) -> str:
        return name or self.lang.say("(blank)")

    def difference(self, name: str, other: str) -> Gap | None:
        found = self.evaluation.between(name, other)
        if not found or not found.comparison:
            return None
        gap = Gap(found.comparison.difference, found.comparison.interval)
        return gap if found.a == name else gap.turned()

    def gap(self, name: str) -> Gap | None:
        """From the baseline."""
        return self.difference(name, self.baseline)

    def rank_range(self, name: str) -> str:
        best, worst = self.evaluation.ranks(name) or (0, 0)
        integer = self.lang.numbers.integer
        if not best or self.evaluation.model(name).mcc is None or self.has_optimistic_results:
            return ""
        if best == worst:
            return integer(best)
        return self.lang.say("{low} to {high}", low=integer(best), high=integer(worst))

    @property
    def has_optimistic_results(self) -> bool:
        """Whether some threshold was chosen on these cases, and not corrected for that."""
        return any(x.expected.tuned for x in self.evaluation.models if x.expected)

    @property
    def has_runs(self) -> bool:
        return any(report.estimate.runs for report in self.reports.values())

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
        if self.has_optimistic_results:
            return [*said, say(OPTIMISTIC)]
        if evaluation.is_pooled:
            return said
        pairs = {x.name: evaluation.between(x.name, name) for x in evaluation.ranked}
        compared = {k: x for k, x in pairs.items() if x and x.comparison and x.comparison.interval}
        said += against(name, {other: x.winner for other, x in compared.items()}, self.lang)
        # The advice is for the nearest rival that is not yet told apart.
        undecided = next((x.comparison for x in compared.values() if not x.winner), None)
        if undecided and any(estimate.runs for estimate in undecided.estimates):
            said.append(runs.what_would_help(undecided.runs_matter_more, self.lang))
        return said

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
                    "The {count} differences have simultaneous {level} confidence intervals "
                    "(Šidák).",
                    count=count,
                    level=self.formatter.level(evaluation.level),
                )
            )
        if evaluation.differences and not evaluation.reference:
            said.append(say(SELECTED))
        if evaluation.differences and any(model.held_out for model in evaluation.models):
            said.append(say(CROSS_FITTED))
        said += self._about_training() if evaluation.differences else []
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

    def _about_training(self) -> list[str]:
        say, single = self.lang.say, [k for k, x in self.reports.items() if not x.estimate.runs]
        if len(single) == len(self.reports):
            return [say("This compares these trained models, and not the methods that made them.")]
        said = [say(BOTH_SOURCES)]
        if single:
            said.append(
                say(
                    "With one run, the verdict is about that trained model and not its method: "
                    "{models}.",
                    models=self.lang.join(single),
                )
            )
        return said

    def area_sentence(self, found: ModelDifference) -> str | None:
        if not found.areas:
            return None
        areas = found.areas
        return self.lang.say(
            "ROC AUC of “{a}” minus that of “{b}”: {value}.",
            a=found.a,
            b=found.b,
            value=self.formatter.with_span(areas.difference, areas.interval),
        )

    def about_scores(self, summary: ScoreSummary) -> list[str]:
        are_plain = not any(report.sampling for report in self.reports.values())
        return scores.about_scores(summary, are_plain, self.lang)
