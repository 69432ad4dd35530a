"""A result in words and formatted numbers. Pages, exports and the API all start here."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..analysis.results import CLASS_METRICS, BinaryResult, MatrixResult, MulticlassResult
from ..stats.coefficient import EXACT
from ..stats.metrics import MAIN_METRICS, METRICS, Measurement
from . import interpretation, sampling, steps
from .formatter import Formatter
from .notation import Equation, Expression
from .numbers import Numeric
from .terms import METRIC_TERMS


class Report:
    """What two-class and multiclass results share."""

    def __init__(self, result: MatrixResult, formatter: Formatter, notes: tuple[str, ...]) -> None:
        """`notes` say where the matrix came from, and what it leaves out."""
        self.formatter, self.notes, self.tuned = formatter, notes, result.tuned
        self.level, self.sampling = result.options.level, result.sampling
        self.estimate = estimate = result.estimate
        self.undefined_reason = interpretation.undefined_reason(estimate, formatter)
        self.missing_interval = interpretation.missing_interval(result, formatter.lang)
        self.unit = self.sampling.unit if self.sampling and self.sampling.unit else 1

    # Words are found only when asked for: a program may want the numbers alone.
    @cached_property
    def headline(self) -> str:
        return interpretation.headline(self.estimate, self.formatter.lang)

    @cached_property
    def value(self) -> str:
        return self.formatter.number(self.estimate.mcc.exact)

    @cached_property
    def result_expression(self) -> Expression:
        return steps.result_expression(
            self.estimate.mcc, self.formatter.lang, self.formatter.digits
        )

    @cached_property
    def size(self) -> str:
        return sampling.size(
            self.estimate.n, self.sampling, self.formatter.lang, self.formatter.of_patients
        )

    @cached_property
    def sentences(self) -> list[str]:
        raise NotImplementedError

    @cached_property
    def title(self) -> str:
        if self.estimate.mcc.exact is None:
            return self.headline
        return f"MCC {self.result_expression.relation} {self.formatter.lang.isolated(self.value)}"

    @cached_property
    def summary(self) -> str:
        interval = self.estimate.interval
        return f"{self.title} ({self.formatter.interval(interval)})" if interval else self.title

    @property
    def has_whole_cells(self) -> bool:
        """False when weights make the cells fractions, which cannot be worked exactly by hand."""
        return self.unit == 1

    def amount(self, cell: int) -> int | Decimal:
        """A cell or a total of the matrix, in the user's own weights."""
        return cell if self.has_whole_cells else EXACT.divide(cell, Decimal(self.unit))

    def written(self, cell: int) -> str:
        numbers = self.formatter.lang.numbers
        return numbers.integer(cell) if self.has_whole_cells else numbers.amount(self.amount(cell))

    def conditions(self) -> list[str]:
        """What must be said with the result wherever it is quoted."""
        say, said = self.formatter.lang.say, []
        if self.formatter.positive:
            said.append(say("The positive class is “{positive}”.", **self.formatter.names))
        said += self.caveats()
        return said + sampling.conditions(self.estimate, self.sampling, self.formatter.lang)

    def caveats(self) -> list[str]:
        """Those of the conditions that a methods paragraph does not cover."""
        tuned = [self.formatter.lang.say("The threshold was chosen on the same data.")]
        return [*self.notes, *tuned * self.tuned]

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
        result: BinaryResult,
        formatter: Formatter,
        notes: tuple[str, ...] = (),
        threshold: tuple[Numeric, bool] | None = None,
    ) -> None:
        """`threshold` is where any scores were cut, and whether lower is positive."""
        rule = (formatter.threshold_rule(*threshold),) if threshold else ()
        super().__init__(result, formatter, (*rule, *notes))
        self.threshold = threshold
        self.result, self.counts = result, result.counts

    @cached_property
    def sentences(self) -> list[str]:
        return interpretation.interpret(self.result, self.formatter)

    @cached_property
    def figures(self) -> dict[str, str]:
        cells = self.counts.cells | self.counts.totals
        return {name: self.written(cell) for name, cell in cells.items()}

    def formula(self) -> Equation:
        return steps.substituted_formula(self.figures, self.result_expression, self.has_whole_cells)

    def steps(self) -> list[steps.Step]:
        if not self.has_whole_cells:
            return []
        formatter = self.formatter
        return steps.binary_steps(self.figures, self.estimate.mcc, formatter.lang, formatter.digits)

    def main_metrics(self) -> list[MetricRow]:
        return [self.metric(key) for key in MAIN_METRICS]

    def other_metrics(self) -> list[MetricRow]:
        return [self.metric(key) for key in METRICS if key not in MAIN_METRICS]

    def metric(self, key: str) -> MetricRow:
        formatter, lang = self.formatter, self.formatter.lang
        found, formula, terms = self.result.measure(key), METRICS[key].formula, METRIC_TERMS[key]
        worked = Expression(formula, self.figures, self.has_whole_cells)
        if key in MAIN_METRICS:
            top, bottom = map(self.written, found.ratio)
            worked = Expression(
                "top / bottom", {"top": top, "bottom": bottom}, self.has_whole_cells
            )
        return MetricRow(
            found,
            lang.say(terms.name),
            lang.say(terms.question, **formatter.names),
            " ".join(cell for cell in self.counts.cells if cell in formula),
            Equation(Expression(formula, steps.symbols(lang)), worked),
            formatter.number(found.exact),
            formatter.reason(found.reason) if found.reason else None,
        )


@dataclass(frozen=True)
class ClassRow:
    label: str
    result: BinaryResult

    @cached_property
    def measurements(self) -> list[Measurement]:
        return [self.result.measure(key) for key in CLASS_METRICS]


class MulticlassReport(Report):
    def __init__(
        self,
        result: MulticlassResult,
        labels: list[str],
        formatter: Formatter,
        notes: tuple[str, ...] = (),
    ) -> None:
        super().__init__(result, formatter, notes)
        self.result, self.matrix = result, result.matrix
        named = [*labels, *[""] * (self.matrix.size - len(labels))]
        self.labels = [label or str(number) for number, label in enumerate(named, 1)]

    @cached_property
    def sentences(self) -> list[str]:
        return interpretation.interpret_multiclass(self.result, self.formatter)

    @cached_property
    def classes(self) -> list[ClassRow]:
        return list(map(ClassRow, self.labels, self.result.classes, strict=True))

    def steps(self) -> list[steps.Step]:
        if not self.has_whole_cells:
            return []
        formatter, table = self.formatter, self.matrix.margins
        return steps.multiclass_steps(table, self.estimate.mcc, formatter.lang, formatter.digits)
