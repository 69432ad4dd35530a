"""The Multi-Bootstrap (Sellam et al. 2022), vectorised: cases and runs are both drawn again."""

import numpy as np

from mcc_calculator.stats.coefficient import float_mcc


def multi_bootstrap(
    truth: np.ndarray, models: list[np.ndarray], draws: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """Each model's MCC in each draw. Its predictions have a row a run, with 0 for positive."""

    def times_drawn(size: int) -> np.ndarray:
        picks = rng.integers(0, size, (draws, size)) + size * np.arange(draws)[:, None]
        return (
            np.bincount(picks.ravel(), minlength=picks.size).reshape(draws, -1).astype(np.float32)
        )

    cases, is_positive = times_drawn(truth.size), truth == 0
    called = np.concatenate(models) == 0
    columns = np.vstack([called & is_positive, called & ~is_positive, is_positive])
    totals = (cases @ columns.T.astype(np.float32)).astype(float)
    positives, ends = totals[:, -1], np.cumsum([len(model) for model in models])[:-1]
    hits, alarms = (np.split(x, ends, axis=1) for x in np.split(totals[:, :-1], 2, axis=1))
    found = []
    for own_hits, own_alarms in zip(hits, alarms, strict=True):
        runs = times_drawn(own_hits.shape[1]) / own_hits.shape[1]
        tp, fp = (own_hits * runs).sum(1), (own_alarms * runs).sum(1)
        with np.errstate(invalid="ignore", divide="ignore"):
            found.append(float_mcc(tp, truth.size - positives - fp, fp, positives - tp))
    return found
