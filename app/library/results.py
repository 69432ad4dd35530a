"""What the public functions return. Each figure is the one that the API gives."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport, Report
from ..exports import addresses, payloads, plain_text
from ..exports.payloads import Json
from ..stats import comparison
from ..stats.estimate import Reported
from ..stats.interval import Interval
from ..stats.spread import Spread

if TYPE_CHECKING:
    from ..explain.datasets import StudyReport
    from ..explain.reconstruction import ReconstructionReport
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


class _Answer:
    def __init__(
        self,
        formatter: Formatter,
        payload: Callable[[], Json],
        address: Callable[[], addresses.Address | None],
    ) -> None:
        self._formatter, self._payload, self._address = formatter, payload, address

    def __str__(self) -> str:
        """The report, in characters that standard output can print."""
        return plain_text.printable(repr(self), getattr(sys.stdout, "encoding", None) or "utf-8")

    def to_dict(self) -> dict[str, Any]:
        """The reply that the JSON API gives for the same input."""
        return self._payload()

    def link(self, site: str | None = None) -> str | None:
        """The address of this result on the site.

        Parameters
        ----------
        site : str, optional
            Where the site is served. Default: ``MCC_PUBLIC_URL``, else ``http://127.0.0.1:8000``.

        Returns
        -------
        str or None
            None for what no link can carry: weights, clusters, runs, data sets or over 20 classes.
        """
        address = self._address()
        return address and addresses.on_site(address, self._formatter, site)


class Result(_Answer):
    """A classifier's MCC, with its interval and everything that goes with it.

    It prints as a short report, and shows in a notebook as the worked result. Of several models,
    it is the first one's result, and `models` and `differences` have the rest. Over several data
    sets, `mcc` is the mean and `datasets` has each one's own result.
    """

    def __init__(
        self,
        whole: "BinaryReport | MulticlassReport | StudyReport",
        payload: Callable[[], Json],
        name: str = "",
        remarks: Sequence[str] = (),
    ) -> None:
        super().__init__(whole.formatter, payload, self._own_address)
        self._whole, self._name, self._remarks = whole, name, [*remarks]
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
    def models(self) -> dict[str, "Result"]:
        """Each model's own result, by name. Empty for counts."""
        if not (study := self._study):
            return {}
        names = (model.name for model in study.evaluation.models)
        return {name: of_a_study(study.only(name), name, replied=study) for name in names}

    @cached_property
    def datasets(self) -> dict[str, "Result"]:
        """The result on each data set, by name. Empty unless there are several."""
        each = self._study.datasets if self._study else {}
        return {
            dataset: of_a_study(own, self._name if self._name in own.reports else own.baseline)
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

    def __repr__(self) -> str:
        return plain_text.of_result(self._whole, self._name, self._remarks)

    def _repr_html_(self) -> str:
        from ..exports.notebook import notebook_html

        return notebook_html(self._whole, self._name, self._remarks)


def of_a_study(
    study: "StudyReport",
    name: str,
    remarks: Sequence[str] = (),
    replied: "StudyReport | None" = None,
) -> Result:
    """`replied` is the whole that it is a part of, which its reply describes."""
    from ..exports.datasets_json import study_json

    return Result(study, partial(study_json, replied or study, name), name, remarks)


class Comparison(_Answer):
    """The difference between two models that were given as counts: A minus B."""

    def __init__(
        self,
        found: comparison.MccComparison,
        formatter: Formatter,
        names: tuple[str, str],
        level: float,
        tuned: bool,
    ) -> None:
        super().__init__(
            formatter,
            partial(payloads.comparison_json, found, formatter, names, tuned),
            partial(addresses.of_comparison, found, names, level, tuned),
        )
        self._text = partial(plain_text.of_comparison, found, formatter, names, tuned)
        self.difference: float | None = payloads.json_number(found.difference)
        self.interval: Interval | None = found.interval

    def __repr__(self) -> str:
        return self._text()


class Reconstruction(_Answer):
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

    def __init__(self, report: "ReconstructionReport", asked: "ReportedFigures") -> None:
        from ..exports.reconstruction_json import reconstruction_json

        super().__init__(
            report.formatter,
            partial(reconstruction_json, report),
            partial(addresses.of_figures, asked),
        )
        self._report, fits = report, report.fits
        self.consistent: bool | None = report.found.consistent
        self.count: int | None = fits.count
        self.tables: list[dict[str, int]] = [table.cells for table in fits.tables]
        self.mcc_low: float | None = fits.mcc_range[0] if fits.mcc_range else None
        self.mcc_high: float | None = fits.mcc_range[1] if fits.mcc_range else None
        self.conflict: list[str] = [*report.found.conflict]

    def __repr__(self) -> str:
        return plain_text.of_reconstruction(self._report)
