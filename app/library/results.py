"""What the public functions return. Each figure is the one that the API gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport, Report
from ..exports import addresses, payloads, plain_text
from ..exports.paper_table import PaperTable
from ..exports.payloads import Json
from ..exports.python_code import Call
from ..problem import Problem
from ..stats import comparison
from ..stats.estimate import Reported
from ..stats.interval import Interval
from ..stats.spread import Spread
from .answer import Answer
from .figures import Figure
from .inputs import input_errors

if TYPE_CHECKING:
    from ..explain.datasets import StudyReport
    from ..explain.reconstruction import ReconstructionReport
    from ..explain.requirements import Check
    from ..exports.paper.contents import Paper, Source
    from ..options.reconstruction import ReportedFigures


@dataclass(frozen=True, slots=True)
class Metric:
    """A companion measure. `value` is None where it is undefined or infinite, for a `reason`."""

    value: float | None
    low: float | None
    high: float | None
    method: str | None
    infinite: bool
    reason: str | None


@dataclass(frozen=True, slots=True)
class Difference:
    """The MCC of model `a` minus that of model `b`."""

    a: str
    b: str
    difference: float | None
    interval: Interval | None
    wins: int | None = None
    """Over several data sets: those on which `a` is higher."""
    ties: int | None = None
    losses: int | None = None
    p_value: float | None = None
    """Over several data sets: of the Wilcoxon signed-rank test."""
    p_adjusted: float | None = None
    """The same, with Holm's correction. The verdict rests on this."""


_OF_A_TEST = ("wins", "ties", "losses", "p_value", "p_adjusted")


@dataclass(frozen=True, slots=True)
class Origin:
    """How a result came about."""

    call: Call
    remarks: Sequence[str] = ()
    """What a short report must say of that."""
    reading: Sequence[str] = ()
    """What a full one must."""
    files: Sequence[tuple[str, str]] = ()

    def source(self, formatter: Formatter) -> Source:
        from ..exports.paper.contents import Source

        return Source(self.call.written(formatter), self.reading, self.files)

    def of_a_part(self, kind: str, name: str) -> Origin:
        return replace(self, call=self.call.showing(kind, name), remarks=())


class Result(Answer):
    """A classifier's MCC, with its interval and everything that goes with it.

    It prints as a short report, and shows in a notebook as the worked result. Of several models,
    it is the first one's result, and `models` and `differences` have the rest. Over several data
    sets, `mcc` is the mean and `datasets` has each one's own result.
    """

    def __init__(
        self,
        whole: BinaryReport | MulticlassReport | StudyReport,
        payload: Callable[[], Json],
        origin: Origin,
        name: str = "",
    ) -> None:
        super().__init__(whole.formatter, payload, self._own_address)
        self._whole, self._name, self._origin = whole, name, origin
        self._study = None if isinstance(whole, Report) else whole
        self._report = whole if isinstance(whole, Report) else whole.report_of(name)

    def _own_address(self) -> addresses.Address | None:
        return addresses.of_report(self._report) if self._report else None

    @cached_property
    def _reported(self) -> Reported:
        if isinstance(self._whole, Report):
            return Reported.of(self._whole.estimate)
        return self._whole.evaluation.reported(self._name)

    @property
    def mcc(self) -> float | None:
        """None where it is undefined."""
        return self._reported.mcc

    @property
    def interval(self) -> Interval | None:
        """With `low`, `high`, `level` and `method`."""
        return self._reported.interval

    @property
    def n(self) -> int:
        return self._reported.n

    @property
    def summary(self) -> str:
        """The MCC and its interval, in one line."""
        whole = self._whole
        return whole.summary if isinstance(whole, Report) else whole.summary(self._name)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """By the API's keys, such as ``"recall"``; for more classes, such as ``"macro_f1"``."""
        found = payloads.metrics_json(self._report) if self._report else {}
        return {key: Metric(**x) for key, x in found.items()}

    @property
    def runs(self) -> Spread | None:
        """With several runs: their `count`, and their MCCs' `values`, `mean` and `sd`."""
        return self._report.estimate.runs if self._report else None

    @property
    def threshold(self) -> float | None:
        """Where the scores were cut. None also if each run or data set has its own."""
        rule = self._report.threshold if isinstance(self._report, BinaryReport) else None
        return float(rule[0]) if rule else None

    @property
    def held_out(self) -> Reported | None:
        """If the threshold was tuned on these cases: the `mcc` and `interval` for new ones."""
        return self._study.evaluation.held_out(self._name) if self._study else None

    @cached_property
    def models(self) -> dict[str, Result]:
        """Each model's own result, by name. Empty for counts."""
        if not (study := self._study):
            return {}
        names = (model.name for model in study.evaluation.models)
        return {
            name: of_a_study(study.only(name), name, self._origin.of_a_part("models", name), study)
            for name in names
        }

    @cached_property
    def datasets(self) -> dict[str, Result]:
        """The result on each data set, by name. Empty unless there are several."""
        each = self._study.datasets if self._study else {}
        return {
            dataset: of_a_study(
                own,
                self._name if self._name in own.reports else own.baseline,
                self._origin.of_a_part("datasets", dataset),
            )
            for dataset, own in each.items()
        }

    @cached_property
    def differences(self) -> list[Difference]:
        """On one data set, their intervals hold all together at the level that was asked for."""
        pairs = self._study.evaluation.differences if self._study else []
        return [self.difference(pair.a, pair.b) for pair in pairs]

    def difference(self, a: str, b: str) -> Difference:
        """The MCC of model `a` minus that of model `b`, whatever their order in the input.

        Raises
        ------
        KeyError
            If the two were not compared: a name is unknown, or neither is the ``second``.
        """
        pair = self._study.evaluation.between(a, b) if self._study else None
        if not self._study or not pair:
            raise KeyError(f"{a!r} and {b!r} were not compared. The models are {[*self.models]}.")
        gap = self._study.difference(a, b)
        value, interval = (payloads.json_number(gap.value), gap.interval) if gap else (None, None)
        test = {name: getattr(pair, name, None) for name in _OF_A_TEST}
        if pair.a != a:
            test["wins"], test["losses"] = test["losses"], test["wins"]
        return Difference(a, b, value, interval, **test)

    def check(self, requirement: str) -> Check:
        """Whether the whole interval bears out a claim about named models.

        Parameters
        ----------
        requirement : str
            Such as ``"new > old"``, ``"new > old - 0.02"`` or ``"new > 0.6"``.

        Returns
        -------
        Check
            True or false, with the evidence in its `text`.
        """
        from ..explain.requirements import check

        with input_errors({"lang": self._formatter.lang.tag}):
            if not self._study:
                raise Problem("models_by_name", "require")
            return check(requirement, self._study)

    def to_frame(self) -> Any:
        """The results, unrounded, with a row for each model: in pandas if it is installed.

        Otherwise it is a polars data frame. Over data sets, there is a row for each model on each.
        """
        from ..exports.frames import records

        ranked = [model.name for model in self._study.evaluation.ranked] if self._study else []
        frames = import_module("pandas" if find_spec("pandas") else "polars")
        return frames.DataFrame(records(self.to_dict(), ranked))

    @property
    def tables(self) -> dict[str, PaperTable]:
        """The report's tables by name, with ``latex()``, ``markdown()``, ``csv()``, ``html()``."""
        return self._paper.tables

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The report's figures by name, such as ``"forest"``, ``"roc"`` and ``"matrix"``.

        Of several models, ``"matrix"`` is the first one's and ``"matrix-NAME"`` another's.
        """
        own = self.models[self._name].figures if self._report and len(self.models) > 1 else {}
        return own | super().figures

    def _build_paper(self) -> Paper:
        from ..exports.paper import of_counts

        source = self._origin.source(self._formatter)
        if isinstance(self._whole, Report):
            return of_counts.of_a_matrix(self._whole, source)
        from ..exports.paper import of_studies

        return of_studies.of_a_study(self._whole, self._name, source)

    def __repr__(self) -> str:
        return plain_text.of_result(self._whole, self._name, [*self._origin.remarks])

    def _repr_html_(self) -> str:
        from ..exports.notebook import notebook_html

        return notebook_html(self._whole, self._name, [*self._origin.remarks])


def of_a_study(
    study: StudyReport,
    name: str,
    origin: Origin,
    replied: StudyReport | None = None,
) -> Result:
    """`replied` is the whole that it is a part of, which its reply describes."""
    from ..exports.datasets_json import study_json

    return Result(study, partial(study_json, replied or study, name), origin, name)


class Comparison(Answer):
    """The difference between two models that were given as counts: A minus B."""

    def __init__(
        self,
        found: comparison.MccComparison,
        formatter: Formatter,
        names: tuple[str, str],
        level: float,
        tuned: bool,
        origin: Origin,
    ) -> None:
        super().__init__(
            formatter,
            partial(payloads.comparison_json, found, formatter, names, tuned),
            partial(addresses.of_comparison, found, names, level, tuned),
        )
        self._text = partial(plain_text.of_comparison, found, formatter, names, tuned)
        self._parts, self._origin = (found, formatter, names, level, tuned), origin
        self.difference: float | None = payloads.json_number(found.difference)
        self.interval: Interval | None = found.interval

    def _build_paper(self) -> Paper:
        from ..exports.paper.of_counts import of_a_comparison

        return of_a_comparison(*self._parts, self._origin.source(self._formatter))

    def __repr__(self) -> str:
        return self._text()


class Reconstruction(Answer):
    """The confusion matrices that could have given some reported figures.

    Attributes
    ----------
    consistent : bool or None
        None if it could not be decided.
    count : int or None
        How many matrices fit, or None if there are too many to count.
    tables : list of dict
        The first 100, each with ``tp``, ``tn``, ``fp`` and ``fn``.
    mcc_low, mcc_high : float or None
        The range of the MCC over the matrices. It is not a confidence interval.
    conflict : list of str
        If none fits, a smallest set of figures that cannot all hold.
    """

    def __init__(self, report: ReconstructionReport, asked: ReportedFigures) -> None:
        from ..exports.reconstruction_json import reconstruction_json

        super().__init__(
            report.formatter,
            partial(reconstruction_json, report),
            partial(addresses.of_figures, asked),
        )
        self._report, self._origin, fits = report, Origin(Call.of_figures(asked)), report.fits
        self.consistent: bool | None = report.found.consistent
        self.count: int | None = fits.count
        self.tables: list[dict[str, int]] = [table.cells for table in fits.tables]
        self.mcc_low: float | None = fits.mcc_range[0] if fits.mcc_range else None
        self.mcc_high: float | None = fits.mcc_range[1] if fits.mcc_range else None
        self.conflict: list[str] = [*report.found.conflict]

    def _build_paper(self) -> Paper:
        from ..exports.paper.of_counts import of_a_reconstruction

        return of_a_reconstruction(self._report, self._origin.source(self._formatter))

    def __repr__(self) -> str:
        return plain_text.of_reconstruction(self._report)
