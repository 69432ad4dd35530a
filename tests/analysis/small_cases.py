"""A few rows, as `Cases`."""

import numpy as np

from mcc_calculator.analysis.cases import Cases, Model
from mcc_calculator.analysis.evaluation import evaluate

TRUTH = [0, 0, 0, 0, 1, 1, 1, 1]
SCORES = [0.9, 0.8, 0.7, 0.3, 0.6, 0.4, 0.2, 0.1]


def labels(predicted, name="m"):
    return Model(name, np.array(predicted, np.int16))


def scored(scores=SCORES, name="m", threshold=None, tuned=None):
    return Model.from_scores(name, np.array(scores, float), threshold, False, tuned)


def cases(truth, *models, size=2, **columns):
    arrays = {role: np.array(column) for role, column in columns.items()}
    return Cases([*map(str, range(size))], np.array(truth, np.int16), [*models], **arrays)


def alone(*arguments, **columns):
    return evaluate(cases(*arguments, **columns)).models[0]


def limits(interval):
    return interval.low, interval.high
