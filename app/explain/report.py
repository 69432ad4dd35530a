"""A result with everything that is said about it. Pages, exports and the API all start here."""

from dataclasses import dataclass, replace
from heapq import nlargest
from operator import itemgetter

from ..stats.counts import Counts
from ..stats.estimate import (
    DEFAULTS,
    METHODS,
    Estimate,
    IntervalOptions,
    estimate,
    multiclass_estimate,
)
from ..stats.matrix import Cell, Matrix
from ..stats.metrics import MAIN_METRICS, METRICS, Measurement, ProportionMethod, measure
from ..stats.significance import PValue, against_chance
from . import interpretation, steps
from .notation import Equation, Side
from .terms import METRIC_TERMS
from .voice import Voice


class Report:
    """What two-class and multiclass results share."""

    def __init__(self, result: Estimate, voice: Voice, sentences: list[str], tuned: bool) -> None:
        self.result = result
        self.voice = voice
        self.tuned = tuned
        self.sentences = sentences
        self.threshold_rule = ""
        """Set when the counts came from scores."""
        self.headline = interpretation.headline(result, voice.lang)
        self.undefined_reason = interpretation.undefined_reason(result, voice)
        self.missing_interval = interpretation.missing_interval(result, voice.lang)
        self.value = voice.number(result.mcc.exact)
        self.result_side = steps.result_side(result.mcc, voice.lang, voice.digits)

    @property
    def title(self) -> str:
        if self.result.mcc.exact is None:
            return self.headline
        return f"MCC {self.result_side.relation} {self.value}"

    @property
    def summary(self) -> str:
        interval = self.result.interval
        return f"{self.title} ({self.voice.interval(interval)})" if interval else self.title

    def conditions(self) -> list[str]:
        """What must be said with the result wherever it is quoted."""
        say = self.voice.lang.say
        said = [
            self.voice.positive and say("The positive class is “{positive}”.", **self.voice.names),
            self.threshold_rule,
            say("The threshold was chosen on the same data.") if self.tuned else "",
        ]
        return [sentence for sentence in said if sentence]

    def steps(self) -> list[steps.Step]:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class MetricRow:
    measurement: Measurement
    name: str
    question: str
    cells: str
    """The cells that its formula uses."""
    equation: Equation
    value: str
    reason: str | None


class BinaryReport(Report):
    def __init__(
        self,
        counts: Counts,
        voice: Voice,
        options: IntervalOptions = DEFAULTS,
        *,
        proportion: ProportionMethod = "wilson",
        tuned: bool = False,
    ) -> None:
        result = estimate(counts, options)
        super().__init__(
            result, voice, interpretation.interpret(counts, result, voice, tuned), tuned
        )
        self.counts = counts
        self.options = options
        self.proportion = proportion
        self._estimates = {options.method: result}
        self.figures = steps.figures(counts, voice.lang)

    def formula(self) -> Equation:
        return steps.substituted_formula(self.figures, self.result_side)

    def steps(self) -> list[steps.Step]:
        return steps.binary_steps(self.figures, self.result.mcc, self.voice.lang, self.voice.digits)

    def main_metrics(self) -> list[MetricRow]:
        return [self.metric(key) for key in MAIN_METRICS]

    def other_metrics(self) -> list[MetricRow]:
        return [self.metric(key) for key in METRICS if key not in MAIN_METRICS]

    def metric(self, key: str) -> MetricRow:
        voice, lang = self.voice, self.voice.lang
        found = measure(key, self.counts, self.options.level, self.proportion)
        formula, terms = METRICS[key].formula, METRIC_TERMS[key]
        sides = [Side(formula, steps.symbols(lang))]
        if key in MAIN_METRICS:
            top, bottom = map(lang.numbers.integer, found.ratio)
            sides.append(Side("top / bottom", {"top": top, "bottom": bottom}))
        else:
            sides.append(Side(formula, self.figures))
        return MetricRow(
            found,
            lang.say(terms.name),
            lang.say(terms.question, **voice.names),
            " ".join(cell for cell in self.counts.cells if cell in formula),
            Equation(*sides),
            voice.number(found.exact),
            voice.reason(found.reason) if found.reason else None,
        )

    def p_value(self) -> PValue | None:
        """None also for a tuned threshold, where the test does not hold."""
        return None if self.tuned else against_chance(self.counts)

    def by_each_method(self) -> dict[str, Estimate]:
        for method in METHODS:
            if method not in self._estimates:
                self._estimates[method] = estimate(
                    self.counts, replace(self.options, method=method)
                )
        return {method: self._estimates[method] for method in METHODS}


@dataclass(frozen=True, slots=True)
class ClassRow:
    label: str
    counts: Counts
    result: Estimate


class MulticlassReport(Report):
    def __init__(self, matrix: Matrix, labels: list[str], voice: Voice, level: float) -> None:
        options = IntervalOptions(level)
        result = multiclass_estimate(matrix, options)
        sentences = interpretation.interpret_multiclass(matrix.margins, result, voice)
        super().__init__(result, voice, sentences, tuned=False)
        self.matrix = matrix
        named = [*labels, *[""] * (matrix.size - len(labels))]
        self.labels = [label or str(number) for number, label in enumerate(named, 1)]
        self.classes = [
            ClassRow(label, counts, estimate(counts, options))
            for label, counts in zip(self.labels, matrix.each_against_rest(), strict=True)
        ]

    def steps(self) -> list[steps.Step]:
        voice = self.voice
        return steps.multiclass_steps(
            self.matrix.margins, self.result.mcc, voice.lang, voice.digits
        )

    def largest_confusions(self, how_many: int = 5) -> list[Cell]:
        errors = (cell for cell in self.matrix.cells if cell[0] != cell[1])
        return nlargest(how_many, errors, key=itemgetter(2))
