"""The public functions for arrays. NumPy loads only when one is called."""

from collections.abc import Mapping
from typing import Any

from ..exports.python_code import Call, Code, chosen_options
from ..options.cases import CaseOptions
from ..problem import Problem
from ..settings import limits
from .inputs import ArrayLike, input_errors, validated
from .results import Origin, Result, of_a_study

_ARRAY_ARGUMENTS = {"truth": "y_true", "predicted": "y_pred", "weight": "sample_weight"}


def evaluate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    positive: object = None,
    threshold: float | None = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
    group: ArrayLike | None = None,
    level: float = 0.95,
    **options: Any,
) -> Result:
    """The MCC of a classifier's predictions, with its confidence interval.

    Parameters
    ----------
    y_true : array_like
        The actual classes: a list, an array, a tensor or a data frame's column. Distinct values are
        distinct classes. Rows are matched by position, and a null leaves one out.
        A table of 0 and 1 is one-hot if each row has
        one 1, and otherwise several labels a case.
    y_pred : array_like
        Predicted labels, or scores for the positive class. A table has a column for each class:
        named after it, or else in sorted order, as ``predict_proba`` gives it.
    positive : optional
        The positive class of two. It is needed unless the labels tell, as 1 and 0 do.
    threshold : float, optional
        Scores at or above it are positive. Default: 0.5, for scores within 0 to 1.
    sample_weight : array_like, optional
        Sampling weights. They change the estimate as in scikit-learn, but add no cases.
    cluster : array_like, optional
        The patient, document or case of each row, where several rows share one.
    group : array_like, optional
        Subgroups or folds, each of which also gets its MCC in ``to_dict()["groups"]``. A table
        of several columns gives a group for each combination.
    level : float, optional
        The confidence level, from 0.8 to 0.999.
    **options
        The arrays ``run`` (seeds or repeats), ``dataset`` and ``count`` (frequencies); ``tune``,
        such as ``"mcc"`` or ``"sensitivity:0.9"``; ``kind``, ``direction``, ``tuned``,
        ``unanswered``, ``method`` and the API's options for labels; ``lang`` and ``digits``.

    Returns
    -------
    Result

    Raises
    ------
    InputError
        If the input is bad or ambiguous.

    References
    ----------
    .. [1] Matthews, B. W. (1975), doi:10.1016/0005-2795(75)90109-9.
    .. [2] Gorodkin, J. (2004), doi:10.1016/j.compbiolchem.2004.09.006, for more than two classes.

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> result = mcc.evaluate([1, 1, 1, 0, 0, 0], [0.9, 0.8, 0.3, 0.4, 0.2, 0.1])
    >>> round(result.mcc, 3), round(result.metrics["recall"].value, 3)
    (0.707, 0.667)
    """
    return compare(
        y_true,
        {"y_pred": y_pred},
        positive,
        threshold,
        sample_weight,
        cluster,
        group,
        level,
        **options,
    )


def compare(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    positive: object = None,
    threshold: float | Mapping[str, float] | None = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
    group: ArrayLike | None = None,
    level: float = 0.95,
    **options: Any,
) -> Result:
    """Up to 50 models on the same cases, with differences whose intervals hold together.

    Parameters
    ----------
    y_true : array_like
        The actual classes.
    models : mapping of str to array_like
        Each model's labels or scores, by name. A data frame has a column for each model.
    positive, threshold, sample_weight, cluster, group, level, **options
        As for `evaluate`. ``threshold``, ``kind``, ``direction`` and ``tuned`` may be mappings by
        model. ``second`` names the one model to compare the others with, in place of every pair.

    Returns
    -------
    Result
        With `models` and `differences`.

    References
    ----------
    .. [1] Zou, G. Y. (2007), doi:10.1037/1082-989X.12.4.399.

    Examples
    --------
    >>> import mcc_calculator as mcc
    >>> truth = [1, 1, 1, 1, 0, 0, 0, 0]
    >>> table = mcc.compare(truth, {"forest": truth, "stump": [1, 1, 0, 0, 1, 1, 0, 0]})
    >>> table.models["forest"].mcc, table.differences[0].difference
    (1.0, 1.0)
    """
    from ..analysis.evaluation import Evaluation
    from ..analysis.study import study
    from ..explain.array_reading import about_arrays
    from ..explain.datasets import report_of
    from ..reading.arrays import read_arrays

    with input_errors(options, _ARRAY_ARGUMENTS) as formatter:
        arrays = _by_name(models)
        about_rows = {"weight": sample_weight, "cluster": cluster, "group": group}
        about_rows |= {role: options.pop(role, None) for role in ("count", "run", "dataset")}
        options |= {"threshold": threshold, "level": level}
        for name, value in options.items():
            if isinstance(value, Mapping):
                options[name] = _for_each(arrays, value, name)
        options["positive"] = None if positive is None else str(positive)
        asked = validated(CaseOptions, options)
        read = read_arrays(y_true, arrays, about_rows, asked, limits())
        found = study(read.cases, asked.intervals(), asked.second or None)
        if isinstance(found, Evaluation):
            found.require_thresholds()
    remarks = about_arrays(read.merged, read.left_out, formatter.lang)
    named = {_ARRAY_ARGUMENTS.get(x, x) for x, array in about_rows.items() if array is not None}
    given = {name: Code(name) for name in sorted(named)} | chosen_options(asked, CaseOptions)
    columns = {name: Code(f"predictions[{name!r}]") for name in arrays}
    origin = Origin(Call("compare", given, [Code("y_true"), columns]), remarks, remarks)
    return of_a_study(report_of(found, formatter), next(iter(arrays)), origin)


def _by_name(models: Any) -> dict[str, ArrayLike]:
    from ..reading.arrays.columns import headings_of

    names = [*models] if isinstance(models, Mapping) else headings_of(models)
    if not names and not isinstance(models, Mapping):
        raise Problem("models_by_name", "models")
    return {str(name): models[name] for name in names}


def _for_each(
    models: Mapping[str, object], values: Mapping[str, object], option: str
) -> list[object]:
    values = {str(name): value for name, value in values.items()}
    for name in values:
        if name not in models:
            raise Problem("not_a_choice", option, choices=", ".join(models))
    return [values.get(name) for name in models]
