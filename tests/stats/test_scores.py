import numpy as np
import pytest
from sklearn import metrics

from mcc_calculator.stats.coefficient import mcc
from mcc_calculator.stats.scores import MAX_CUTS, Ranking, predict, summarise
from tests.tables import counts


def sample(seed, n, digits, separation=0.2):
    rng = np.random.default_rng(seed)
    truth = np.append([True, True, False, False], rng.random(n) < 0.3)
    return truth, np.clip(rng.normal(0.4 + separation * truth, 0.2), 0, 1).round(digits)


def counted(truth, predicted):
    return counts(*np.bincount(2 * ~truth + ~predicted, minlength=4).tolist())


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_scikit_learn_and_brute_force(seed, lower):
    truth, scores = sample(seed, [6, 150][seed % 2], [1, 2, 9][seed % 3])
    found = summarise(Ranking.of(truth, scores, lower, None), 0.5, 0.95)
    oriented = -scores if lower else scores
    assert found.roc_auc == pytest.approx(metrics.roc_auc_score(truth, oriented))
    assert found.average_precision == pytest.approx(
        metrics.average_precision_score(truth, oriented)
    )
    assert found.calibration.brier == pytest.approx(
        metrics.brier_score_loss(truth, oriented + lower)
    )

    every = [counted(truth, predict(scores, at, lower)) for at in np.unique(scores)]
    assert {cut.counts for cut in found.cuts} >= set(every)
    assert mcc(found.best.counts).value == max(mcc(c).value for c in every if not c.empty_totals)
    for cut in found.cuts:
        assert cut.counts == counted(truth, predict(scores, cut.threshold, lower))

    wins = np.sign(oriented[truth][:, None] - oriented[~truth]) / 2 + 0.5
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    assert found.area.error == pytest.approx(np.sqrt(variance), abs=1e-12)


def test_many_scores_give_a_bounded_table_that_keeps_the_marked_thresholds():
    truth, scores = sample(0, 20_000, 12)
    found = summarise(Ranking.of(truth, scores, False, None), 0.4321, 0.95)
    assert 900 < len(found.cuts) <= MAX_CUTS
    assert found.best in found.cuts
    assert found.youden in found.cuts
    assert 0.4321 in [cut.threshold for cut in found.cuts]
    false_rate, true_rate, _ = metrics.roc_curve(truth, scores)
    c = found.youden.counts
    assert c.tp / (c.tp + c.fn) - c.fp / (c.fp + c.tn) == pytest.approx(max(true_rate - false_rate))


def test_the_best_threshold_is_the_shortest_decimal():
    truth, scores = np.array([False, False, True, True]), np.array([0.1, 0.6871, 0.6914257, 0.9])
    found = summarise(Ranking.of(truth, scores, False, None), None, 0.95)
    assert found.best.threshold == 0.69
    assert (found.roc_auc, found.area.error, found.auc_interval) == (1, 0, None)


def test_constant_scores_and_a_single_class_have_no_best_threshold():
    constant = Ranking.of(np.array([True, False]), np.array([0.3, 0.3]), False, None)
    one_class = Ranking.of(np.array([True, True]), np.array([0.3, 0.6]), False, None)
    assert summarise(constant, 0.5, 0.95).best is summarise(one_class, 0.5, 0.95).area is None
