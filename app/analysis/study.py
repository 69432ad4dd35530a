"""All that follows from some cases: thresholds are picked, and each data set is evaluated."""

from dataclasses import replace

import numpy as np

from ..problem import Problem
from ..stats.estimate import IntervalOptions
from .cases import ABSENT, UNANSWERED, Cases, Codes, members_by_code
from .datasets import OverDatasets, over_datasets
from .evaluation import Evaluation, evaluate
from .tuning import with_thresholds

Study = Evaluation | OverDatasets


def study(
    cases: Cases,
    options: IntervalOptions,
    reference: str | None = None,
    tuned_on: tuple[str, Cases] | None = None,
) -> Study:
    """`tuned_on` is another part of the data, with its name, on which rules pick thresholds."""
    part, source = tuned_on or (None, None)

    def evaluated(own: Cases, source: Cases | None) -> Evaluation:
        names = [model.name for model in own.models]
        compared_with = reference if reference in names else None
        found = evaluate(with_thresholds(own, source), options, reference=compared_with)
        return replace(found, tuned_on=part)

    datasets = _by_dataset(cases)
    if len(datasets) < 2 or any(model.predicted is None for model in cases.models):
        return evaluated(cases, source)
    sources = _by_dataset(source) if source else {}
    if source and (lacking := datasets.keys() - sources.keys()):
        raise Problem("too_few_to_tune", "tune", column=min(lacking))
    each = {name: evaluated(own, sources.get(name)) for name, own in datasets.items()}
    return over_datasets(each, [model.name for model in cases.models], reference, options.level)


def _by_dataset(cases: Cases) -> dict[str, Cases]:
    if cases.datasets is None:
        return {}
    each = ((number, cases.only(rows)) for number, rows in members_by_code(cases.datasets).items())
    return {cases.dataset_names[number]: _with_its_own_classes(own) for number, own in each if own}


def _with_its_own_classes(cases: Cases) -> Cases:
    """If two of many are left, the later one is positive, as in scikit-learn."""
    if len(cases.classes) == 2:
        return cases
    columns = [cases.truth, *(x.predicted for x in cases.models if x.predicted is not None)]
    used = np.unique(np.concatenate([np.unique(codes[codes >= 0]) for codes in columns])).tolist()
    names = [cases.classes[number] for number in used]
    if len(used) <= 2:
        used, names = used[::-1], [*names[::-1], ""][:2]
    places: Codes = np.zeros(len(cases.classes) + 2, np.int16)
    places[[*used, ABSENT, UNANSWERED]] = [*range(len(used)), ABSENT, UNANSWERED]
    models = [replace(model, predicted=places[model.predicted]) for model in cases.models]
    return replace(cases, classes=names, truth=places[cases.truth], models=models)
