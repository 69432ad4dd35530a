"""How a result was computed, for a paper: what was used, and no more. Our own methods say so."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..analysis.results import BinaryResult, MatrixResult
from ..version import __version__
from .formatter import Formatter
from .language import message
from .references import REFERENCES, Reference

if TYPE_CHECKING:
    from ..analysis.datasets import OverDatasets
    from ..analysis.evaluation import Evaluation, ModelEvaluation

SOFTWARE = f"MCC Calculator {__version__}"
_OF_THE_MCC = {
    "score_likelihood": (
        message(
            "Its {level} confidence interval is the software’s own score–likelihood interval, "
            "which contains both the score and the profile-likelihood interval ({source})."
        ),
        "lang",
    ),
    "padded_fisher_z": (
        message(
            "Its {level} confidence interval is the delta-method interval on Fisher’s z scale "
            "({source}), with the software’s own padding of the table."
        ),
        "itaya",
    ),
    "fisher_z": (
        message(
            "Its {level} confidence interval is the delta-method interval on Fisher’s z scale "
            "({source})."
        ),
        "itaya",
    ),
    "bootstrap": (
        message(
            "Its {level} confidence interval is the percentile bootstrap ({source}; replicates: "
            "{replicates}, seed: {seed})."
        ),
        "efron",
    ),
}


class Methods:
    """Gathers sentences, each once, and the works that they cite."""

    def __init__(self, formatter: Formatter) -> None:
        self.formatter = formatter
        self._said: dict[str, None] = {}
        self._cited: dict[str, Reference] = {}
        self._has_own = False

    def _say(self, text: str, is_own: bool = False, **values: object) -> None:
        self._said[self.formatter.lang.say(text, **values)] = None
        self._has_own |= is_own

    def _cite(self, *keys: str) -> str:
        self._cited |= {key: REFERENCES[key] for key in keys}
        return "; ".join(REFERENCES[key].short for key in keys)

    @property
    def paragraph(self) -> str:
        say = self.formatter.lang.say
        own = say(
            "The software’s own methods have not been peer-reviewed; their coverage was measured "
            "by simulation and is published with it."
        )
        software = say("All figures were computed with {software}.", software=SOFTWARE)
        return " ".join([*self._said, software, *[own] * self._has_own])

    @property
    def references(self) -> list[str]:
        return sorted(reference.full for reference in self._cited.values())

    def of_the_mcc(self, result: MatrixResult) -> Methods:
        sources = ("matthews",) if isinstance(result, BinaryResult) else ("matthews", "gorodkin")
        self._say(
            message(
                "Performance was measured by the Matthews correlation coefficient (MCC; {source})."
            ),
            source=self._cite(*sources),
        )
        if interval := result.estimate.interval:
            sentence, source = _OF_THE_MCC[interval.method]
            self._say(
                sentence,
                is_own=interval.method in ("score_likelihood", "padded_fisher_z"),
                level=self.formatter.level(result.options.level),
                source=self._cite(source),
                replicates=result.options.replicates,
                seed=str(result.options.seed),
            )
        return self

    def of_matrices(self, results: Sequence[MatrixResult]) -> Methods:
        for step in (self.of_the_mcc, self._of_the_companions, self._of_the_design):
            for result in results:
                step(result)
        return self

    def _of_the_companions(self, result: MatrixResult) -> None:
        if isinstance(result, BinaryResult):
            proportion = result.options.proportion
            self._say(
                message(
                    "Sensitivity, specificity, PPV and NPV have {method} intervals ({source})."
                ),
                method=self.formatter.method(proportion),
                source=self._cite(proportion.partition("_")[0]),
            )
            return
        self._say(
            message(
                "Accuracy has Wilson’s interval ({wilson}). Macro F1 and Cohen’s kappa have "
                "delta-method intervals ({source}), with the software’s own padding. In a macro "
                "average, an undefined value counts as 0."
            ),
            is_own=True,
            wilson=self._cite("wilson"),
            source=self._cite("takahashi"),
        )

    def _of_the_design(self, result: MatrixResult) -> None:
        if not (sampling := result.sampling):
            return
        if sampling.unit:
            self._say(
                message(
                    "The estimates use sampling weights, and the intervals use effective sample "
                    "sizes by the software’s own method."
                ),
                is_own=True,
            )
        if sampling.clusters:
            self._say(
                message(
                    "The intervals were adjusted for clustering by a design effect ({source}), "
                    "with Student’s t and the software’s own shrinkage for few clusters."
                ),
                is_own=True,
                source=self._cite("rao"),
            )
        if sampling.runs > 1:
            self._say(
                message(
                    "Estimates pool a model’s runs. By the software’s own method, the t margin "
                    "between runs was added in quadrature to each interval, so that it covers "
                    "training as well as the test cases. Runs that repeat a cross-validation show "
                    "how splits of one sample differ, and not how other training samples would."
                ),
                is_own=True,
            )
        if sampling.copies > 1:
            self._say(message("Without ids, every run is taken to hold the same cases."))

    def of_a_difference(self, pairs: int, are_paired: bool = True) -> Methods:
        paired = message(
            "Differences in the MCC were paired by case, with intervals by Zou’s method ({source}) "
            "and the software’s own estimate of the correlation."
        )
        separate = message(
            "The models had separate test sets, and their difference has an interval by Zou’s "
            "method ({source})."
        )
        self._say(paired if are_paired else separate, are_paired, source=self._cite("zou"))
        if pairs > 1:
            self._say(
                message(
                    "These intervals are simultaneous over all {count} differences ({source})."
                ),
                count=pairs,
                source=self._cite("sidak"),
            )
        return self

    def _of_the_scores(self, model: ModelEvaluation) -> None:
        if not model.scores:
            return
        interval = model.scores.auc_interval
        if interval and interval.method == "delong":
            self._say(
                message("The ROC AUC has DeLong’s interval on the logit scale ({source})."),
                source=self._cite("delong"),
            )
        elif interval:
            self._say(
                message(
                    "The interval of the ROC AUC spans both DeLong’s and Newcombe’s ({source}), a "
                    "combination that is the software’s own."
                ),
                is_own=True,
                source=self._cite("delong", "newcombe"),
            )
        if model.scores.calibration and model.scores.calibration.intercept:
            self._say(
                message(
                    "Calibration was assessed by the slope and intercept of logistic recalibration "
                    "({source}), with Wald intervals, using robust standard errors where there are "
                    "weights or clusters."
                ),
                source=self._cite("van_calster"),
            )
        if model.held_out:
            self._say(
                message(
                    "A threshold that was tuned on the evaluated cases was cross-fitted, with five "
                    "stratified folds and ten repeats; that interval is the software’s own."
                ),
                is_own=True,
            )

    def of_evaluations(self, evaluations: Sequence[Evaluation]) -> Methods:
        models = [model for evaluation in evaluations for model in evaluation.models]
        self.of_matrices([model.result for model in models if model.result])
        for model in models:
            self._of_the_scores(model)
        if pairs := max(len(evaluation.differences) for evaluation in evaluations):
            self.of_a_difference(pairs)
        return self

    def of_datasets(self, found: OverDatasets) -> Methods:
        self.of_evaluations([*found.datasets.values()])
        self._say(
            message(
                "Each data set was evaluated alone. The mean MCC gives each the same weight, and "
                "has Student’s interval."
            )
        )
        if found.differences:
            self._say(
                message(
                    "Over the data sets, models were compared by the two-sided Wilcoxon "
                    "signed-rank test with Holm’s correction ({source})."
                ),
                source=self._cite("demsar", "holm"),
            )
        return self
