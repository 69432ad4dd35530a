"""What the public functions return. Each figure is the one that the API gives."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport
from ..exports import addresses, payloads, plain_text
from ..exports.payloads import Json
from ..stats import comparison
from ..stats.interval import Interval

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport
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
            None for what no link can carry: weights, clusters, or over 20 classes.
        """
        address = self._address()
        return address and addresses.on_site(address, self._formatter, site)


class Result(_Answer):
    """A classifier's MCC, with its interval and everything that goes with it.

    It prints as a short report, and shows in a notebook as the worked result. Of several models,
    it is the first one's result, and `models` and `differences` have the rest.
    """

    def __init__(
        self,
        report: BinaryReport | MulticlassReport,
        payload: Callable[[], Json],
        evaluation_report: "EvaluationReport | None" = None,
        name: str = "",
        remarks: Sequence[str] = (),
    ) -> None:
        super().__init__(report.formatter, payload, partial(addresses.of_report, report))
        self._report, self._evaluation_report, self._name, self._remarks = (
            report,
            evaluation_report,
            name,
            [*remarks],
        )

    @property
    def mcc(self) -> float | None:
        """None where it is undefined."""
        return self._report.estimate.mcc.value

    @property
    def interval(self) -> Interval | None:
        """With `low`, `high`, `level` and `method`."""
        return self._report.estimate.interval

    @property
    def n(self) -> int:
        return self._report.estimate.n

    @property
    def summary(self) -> str:
        """The MCC and its interval, in one line."""
        return self._report.summary

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """By the API's keys, such as ``"recall"``; for more classes, such as ``"macro_f1"``."""
        return {key: Metric(**x) for key, x in payloads.metrics_json(self._report).items()}

    @cached_property
    def models(self) -> dict[str, "Result"]:
        """Each model's own result, by name. Empty for counts."""
        if not (evaluation_report := self._evaluation_report):
            return {}
        from ..exports.evaluation_json import evaluation_json

        return {
            name: Result(report, partial(evaluation_json, evaluation_report, name))
            for name, report in evaluation_report.reports.items()
        }

    @cached_property
    def differences(self) -> list[Difference]:
        """Their intervals hold all together at the level that was asked for."""
        return (
            [
                _difference(x.a, x.b, x.comparison)
                for x in self._evaluation_report.evaluation.differences
            ]
            if self._evaluation_report
            else []
        )

    def __repr__(self) -> str:
        return plain_text.of_result(
            self._report, self._evaluation_report, self._name, self._remarks
        )

    def _repr_html_(self) -> str:
        from ..exports.notebook import notebook_html

        return notebook_html(self._report, self._evaluation_report, self._name, self._remarks)


def _difference(a: str, b: str, found: comparison.MccComparison | None) -> Difference:
    value = payloads.json_number(found.difference) if found else None
    return Difference(a, b, value, found.interval if found else None)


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
