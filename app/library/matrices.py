"""The public functions for counts and confusion matrices."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, SupportsIndex

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport
from ..exports import payloads
from ..exports.python_code import Call, chosen_options
from ..options.counts import CompareOptions, CountsOptions, MatrixOptions, PasteOptions
from ..options.results import LevelOption
from ..problem import Problem, listed
from ..reading.paste import read_matrix
from ..reading.paste.frames import headed_grid
from ..reading.paste.matrix import as_matrix
from ..settings import limits
from ..stats.matrix import Matrix
from ..text.labels import label_key
from .inputs import ArrayLike, input_errors, validated
from .results import Comparison, Origin, Result


def from_counts(
    *, tp: SupportsIndex, tn: SupportsIndex, fp: SupportsIndex, fn: SupportsIndex, **options: Any
) -> Result:
    """The MCC of the four counts of a confusion matrix.

    Parameters
    ----------
    tp, tn, fp, fn : int
        True and false positives and negatives, from 0 to 10**15. Tools disagree on their order,
        so they must be named.
    **options
        Those of ``/api/v1/mcc``, such as ``level`` and ``method``; ``lang`` and ``digits``.

    Returns
    -------
    Result

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> result = mcc.from_counts(tp=50, tn=40, fp=10, fn=5)
    >>> round(result.mcc, 3), round(result.interval.low, 3), round(result.interval.high, 3)
    (0.716, 0.557, 0.83)
    """
    with input_errors(options) as formatter:
        asked = validated(CountsOptions, {"tp": tp, "tn": tn, "fp": fp, "fn": fn} | options)
        named = Formatter(formatter.lang, formatter.digits, asked.positive, asked.negative)
        report = BinaryReport(asked.result(asked.counts()), named)
    origin = Origin(Call("from_counts", report.counts.cells | chosen_options(asked, CountsOptions)))
    return Result(report, partial(payloads.counts_json, report, asked), origin)


def from_matrix(
    matrix: ArrayLike, labels: Sequence[object] | None = None, **options: Any
) -> Result:
    """The MCC of a confusion matrix as scikit-learn lays it out.

    Parameters
    ----------
    matrix : array_like
        Actual classes in rows and predictions in columns. Of two classes, the second is positive.
        A pandas table, such as a crosstab, is read by its headings and without its margins.
    labels : sequence, optional
        The classes' names.
    **options
        As for `from_counts`, but ``positive`` chooses among named classes. More than two classes
        take only ``level``, ``lang`` and ``digits``.

    Returns
    -------
    Result

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> mcc.from_matrix([[40, 10], [5, 50]]).to_dict()["counts"]
    {'tp': 50, 'tn': 40, 'fp': 10, 'fn': 5}
    """
    names, positive = None if labels is None else [*map(str, labels)], 1
    with input_errors({**options}):
        asked = validated(MatrixOptions, {"matrix": _as_rows(matrix), "labels": names})
        if names is None and (grid := headed_grid(matrix, asked.matrix)):
            read = as_matrix(grid, "", "", "keep", limits().max_classes)
            asked, positive = MatrixOptions(matrix=read.rows, labels=read.labels), read.positive
        found = asked.square(limits().max_classes)
    return _of_matrix(found, asked.labels or [], positive, options)


def _as_rows(matrix: Any) -> object:
    values = matrix.to_numpy() if hasattr(matrix, "to_numpy") else matrix
    return values.tolist() if hasattr(values, "tolist") else values


def _of_matrix(matrix: Matrix, labels: list[str], positive: int, options: dict[str, Any]) -> Result:
    if matrix.size == 2:
        with input_errors({**options}):
            positive, options = _chosen_positive(labels, positive, options)
        names = {"positive": labels[positive], "negative": labels[1 - positive]} if labels else {}
        given: dict[str, Any] = matrix.each_against_rest()[positive].cells | names | options
        return from_counts(**given)
    with input_errors(options) as formatter:
        report = MulticlassReport(
            validated(LevelOption, options).multiclass(matrix), labels, formatter
        )
    call = Call("from_matrix", options | ({"labels": labels} if labels else {}), [matrix.rows()])
    return Result(report, partial(payloads.multiclass_json, report), Origin(call))


def _chosen_positive(
    labels: list[str], usual: int, options: dict[str, Any]
) -> tuple[int, dict[str, Any]]:
    """Its place, and the other options. Unnamed classes are 0 and 1; another word names `usual`."""
    if options.get("positive") is None:
        return usual, options
    asked = str(options["positive"])
    keys = [*map(label_key, labels)] or (["0", "1"] if usual else ["1", "0"])
    if label_key(asked) in keys:
        return keys.index(label_key(asked)), options | {"positive": asked}
    if labels:
        raise Problem(
            "no_such_class", "positive", answers=labels, name=asked, choices=listed(labels)
        )
    return usual, options


def from_text(text: str, totals: str | None = None, **options: Any) -> Result:
    """The MCC of a confusion matrix as some tool printed it.

    Parameters
    ----------
    text : str
        Anything that can be pasted into the site, such as the output of caret, Weka or pandas.
    totals : {"drop", "keep"}, optional
        Whether an unnamed last row and column that add up are totals, or a class.
    **options
        As for `from_matrix`.

    Returns
    -------
    Result

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> round(mcc.from_text("TP=50, FP=10, FN=5, TN=40").mcc, 3)
    0.716
    """
    with input_errors({**options}) as formatter:
        asked = validated(PasteOptions, {"text": text, "totals": totals})
        mark, most = formatter.lang.numbers.group_mark, limits().max_classes
        pasted = read_matrix(asked.text, group_mark=mark, totals=asked.totals, max_classes=most)
    return _of_matrix(Matrix.from_rows(pasted.rows), pasted.labels, pasted.positive, options)


def compare_counts(
    a: Mapping[str, int] | None = None,
    b: Mapping[str, int] | None = None,
    paired: Sequence[int] | None = None,
    **options: Any,
) -> Comparison:
    """The difference between two models that are given as counts.

    Parameters
    ----------
    a, b : mapping, optional
        ``tp``, ``tn``, ``fp`` and ``fn`` of two models on separate test sets.
    paired : sequence of int, optional
        Instead, eight counts from one test set: the actual positives that both, only A, only B
        and neither get right, and then the actual negatives likewise.
    **options
        ``level``, ``tuned``, ``names`` (two of them), ``lang`` and ``digits``.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> round(mcc.compare_counts(paired=[40, 10, 3, 2, 35, 5, 4, 6]).difference, 3)
    0.154
    """
    with input_errors(options) as formatter:
        asked = validated(CompareOptions, {"a": a, "b": b, "paired": _as_rows(paired)} | options)
        names = formatter.model_names(*asked.names)
        found = asked.comparison()
    origin = Origin(Call.of_a_comparison(found, names, asked.level, asked.tuned))
    return Comparison(found, formatter, names, asked.level, asked.tuned, origin)
