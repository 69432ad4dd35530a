"""The public function for a paper's rounded figures."""

from typing import Any

from ..options.reconstruction import ReportedFigures
from .inputs import input_errors, validated
from .results import Reconstruction


def reconstruct(
    n: int | None = None, positives: int | None = None, negatives: int | None = None, **figures: Any
) -> Reconstruction:
    """The confusion matrices that could have given a paper's rounded figures.

    Parameters
    ----------
    n, positives, negatives : int, optional
        The number of cases, or the sizes of both classes. A class size beside `n` narrows it down.
    **figures : str
        Any of ``mcc`` and the metrics' keys, each as it was printed: ``"0.90"`` says more than
        ``"0.9"``. Also ``lang`` and ``digits``.

    Returns
    -------
    Reconstruction

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> mcc.reconstruct(n=110, accuracy="92.7%", precision="96.9%", recall="95.0%").tables
    [{'tp': 95, 'tn': 7, 'fp': 3, 'fn': 5}]
    """
    from ..explain.reconstruction import ReconstructionReport

    with input_errors(figures) as formatter:
        asked = validated(
            ReportedFigures, {"n": n, "positives": positives, "negatives": negatives} | figures
        )
        return Reconstruction(ReconstructionReport(asked, formatter), asked)
