"""Missing answers, tiny classes, rankings and verdicts: what a typical file does not have."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from mcc_calculator.analysis.cases import ABSENT, UNANSWERED
from mcc_calculator.analysis.differences import ModelDifference
from mcc_calculator.analysis.evaluation import evaluate
from mcc_calculator.analysis.results import BinaryResult, MulticlassResult
from mcc_calculator.analysis.rows import looked_up
from mcc_calculator.problem import Problem
from mcc_calculator.stats.comparison import compare_separate
from mcc_calculator.stats.counts import MAX_COUNT
from mcc_calculator.stats.estimate import METHODS, IntervalOptions
from mcc_calculator.stats.matrix import Matrix
from tests.analysis.reference import gorodkin
from tests.analysis.small_cases import SCORES, TRUTH, alone, cases, labels, scored
from tests.tables import counts


@pytest.mark.parametrize(
    ("models", "columns", "code"),
    [
        ([], {}, "too_many_models"),
        ([labels([0, 2])], {}, "invalid"),
        ([labels([0, -3])], {}, "invalid"),
        ([labels([-1, -1])], {}, "no_predictions"),
        ([labels([0, 1])], {"weights": [1, 0]}, "not_positive"),
        ([labels([0, 1])], {"weights": [1, np.inf]}, "not_positive"),
        ([labels([0, 1])], {"counts": [1, MAX_COUNT]}, "too_large"),
        ([labels([0, 1])], {"clusters": [0, 2**31]}, "invalid"),
    ],
)
def test_cases_that_cannot_be(models, columns, code):
    with pytest.raises(Problem) as refusal:
        cases([0, 1], *models, **columns)
    assert refusal.value.code == code


def test_the_most_cases_there_can_be():
    assert cases([0, 1], labels([0, 1]), counts=[1, MAX_COUNT - 1]).n == MAX_COUNT


def test_only_probabilities_have_a_usual_threshold():
    found = scored(), scored(threshold=0.3), scored([3, -1])
    assert [model.threshold for model in found] == [0.5, 0.3, None]


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("as_wrong", [False, True])
def test_unanswered_cases_get_the_mcc_both_ways(size, as_wrong):
    guess = [0, 0, UNANSWERED, 1, 1, 1, UNANSWERED, ABSENT]
    given = cases(TRUTH, labels(guess), labels(TRUTH, "whole"), size=size)
    model, whole = evaluate(given.with_unanswered_as_wrong() if as_wrong else given).models
    wrong = [0, 0, 1, 1, 1, 1, 0] if size == 2 else [0, 0, 3, 1, 1, 1, 3]
    if_wrong = metrics.matthews_corrcoef(TRUTH[:7], wrong)
    if_omitted = metrics.matthews_corrcoef([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    found = model.unanswered
    assert (found.n, found.count_as_wrong, whole.unanswered) == (2, as_wrong, None)
    assert (found.mcc_if_wrong.value, found.mcc_if_omitted.value, model.mcc) == pytest.approx(
        (if_wrong, if_omitted, if_wrong if as_wrong else if_omitted)
    )


def test_unanswered_cases_are_reported_when_they_are_the_only_gaps():
    given = cases(TRUTH, labels([0, 0, UNANSWERED, 1, 1, 1, 1, 1]), scored([*range(8)], "raw"))
    model, raw = evaluate(given.with_unanswered_as_wrong()).models
    assert (model.unanswered.n, raw.result) == (1, None)
    assert alone(TRUTH, labels([*TRUTH[:7], ABSENT])).unanswered is None


@pytest.mark.parametrize(
    ("threshold", "said", "expected"),
    [(0.7, None, True), (0.25, None, False), (0.7, False, False), (0.25, True, True)],
)
def test_the_best_threshold_is_taken_for_tuned_unless_the_user_says(threshold, said, expected):
    assert alone(TRUTH, scored(threshold=threshold, tuned=said)).result.tuned == expected


def test_the_usual_threshold_is_not_taken_for_tuned():
    model = alone([0, 1], scored([0.55, 0.4]))
    assert (model.scores.best.threshold, model.result.tuned) == (0.5, False)


@pytest.mark.parametrize(
    ("names", "reference", "field"),
    [("ab", "b", "second_threshold"), ("ab", "a", "threshold"), ("abc", "b", "threshold")],
)
def test_a_missing_threshold_is_asked_for_by_its_field(names, reference, field):
    models = [scored([*range(8)] if name == "b" else SCORES, name) for name in names]
    with pytest.raises(Problem) as question:
        evaluate(cases(TRUTH, *models), reference=reference).require_thresholds()
    assert question.value.field == field


@pytest.mark.parametrize(("models", "most"), [(1, 1001), (10, 400), (40, 200)])
def test_many_models_share_the_points_of_their_curves(models, most):
    scores = np.linspace(0, 1, 3000)
    given = cases(np.arange(3000) % 2, *(scored(scores, str(k)) for k in range(models)))
    assert most - 6 <= len(evaluate(given).models[0].scores.cuts) <= most


def test_models_are_ranked_with_the_undefined_last():
    guesses = {"none": [0] * 8, "worst": TRUTH[::-1], "best": TRUTH}
    given = cases(TRUTH, *(labels(x, name) for name, x in guesses.items()), counts=[50] * 8)
    found = evaluate(given)
    assert [model.name for model in found.ranked] == ["best", "worst", "none"]
    assert (found.ranks("best"), found.ranks("worst")) == ((1, 1), (2, 2))
    assert replace(found, is_pooled=True).ranks("best") is None
    assert evaluate(given, reference="best").ranks("best") is None
    two = replace(given, models=given.models[1:])
    assert evaluate(two, reference="best").ranks("best") == (1, 1)


@pytest.mark.parametrize(("low", "high", "winner"), [(0, 1, None), (-1, 0, None), (-1, -0.1, "b")])
def test_a_winner_needs_an_interval_clear_of_zero(low, high, winner):
    compared = compare_separate(counts(5, 1, 1, 5), counts(4, 2, 2, 4), 0.95)
    compared = replace(compared, interval=replace(compared.interval, low=low, high=high))
    assert ModelDifference("a", "b", 12, compared, False).winner == winner


@pytest.mark.parametrize(
    ("second", "shared", "on_fewer_rows"),
    [([0, 1, 1, 0, -2, -2], 4, False), ([0, 1, 1, 0, 0, 1], 4, True), ([-2] * 4 + [0, 1], 0, True)],
)
def test_models_are_compared_on_the_rows_they_share(second, shared, on_fewer_rows):
    given = cases([0, 1] * 3, labels([0, 1, 0, 1, -2, -2], "a"), labels(second, "b"))
    (found,) = evaluate(given).differences
    assert (found.shared, found.on_fewer_rows) == (shared, on_fewer_rows)
    assert (found.comparison and found.comparison.difference) == (1 if shared else None)


def test_areas_are_compared_for_two_scored_models_or_against_a_reference():
    def with_areas(*models, **options):
        found = evaluate(cases(TRUTH, *models), **options).differences
        return [x.a + x.b for x in found if x.areas]

    a, b, c = (scored(np.roll(SCORES, k), name) for k, name in enumerate("abc"))
    assert with_areas(a, b, labels(TRUTH, "c")) == ["ab"]
    assert (with_areas(a, b, c), with_areas(a, b, c, reference="c")) == ([], ["ac", "bc"])


def area_difference(truth, second=(0.3, 0.9, 0.1, 0.8, 0.7, 0.2, 0.6, 0.4), **columns):
    given = cases(truth, scored(name="a"), scored(second, "b"), **columns)
    return evaluate(given).differences[0].areas


def test_a_difference_in_areas_needs_two_cases_of_each_class_and_some_variance():
    assert (area_difference([0] * 8), area_difference([1] * 8)) == (None, None)
    assert area_difference([0] + [1] * 7).interval is None
    assert area_difference([0] * 2 + [1] * 6).interval.method == "delong"
    assert area_difference(TRUTH, SCORES).interval is None
    assert area_difference(TRUTH, clusters=[0] * 8).interval is None


@pytest.mark.parametrize(("size", "rows"), [(12, 500), (12, 5), (200, 5000), (200, 50)])
def test_the_matrix_of_many_classes(size, rows):
    truth, guess = np.random.default_rng(0).integers(0, size, (2, rows))
    truth[0] = guess[0] = size - 1
    expected = metrics.confusion_matrix(truth, guess, labels=range(size)).tolist()
    assert alone(truth, labels(guess), size=size).result.matrix.rows() == expected


def test_macro_means_and_the_largest_confusions():
    rows = [[5, 3, 0], [1, 7, 0], [4, 2, 0]]
    result = MulticlassResult(Matrix.from_rows(rows))
    assert float(result.overall["macro_precision"].exact) == pytest.approx(
        (5 / 10 + 7 / 12 + 0) / 3
    )
    assert result.largest_confusions(3) == [(2, 0, 4), (0, 1, 3), (2, 1, 2)]


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_a_verdict_agrees_with_the_interval_and_fishers_test_or_is_borderline(level):
    for cells in np.random.default_rng(0).geometric(0.2, (300, 4)) - 1:
        result = BinaryResult(counts(*cells.tolist()), IntervalOptions(level))
        if not (interval := result.estimate.interval):
            assert result.verdict is None
            continue
        table = cells.reshape(2, 2)
        above, below = (stats.fisher_exact(table, x).pvalue for x in ("greater", "less"))
        if abs(min(above, below) - (1 - level) / 2) < 1e-9:
            continue
        by_test = above < (1 - level) / 2, below < (1 - level) / 2
        words = {(True, False): "better", (False, True): "worse", (False, False): "chance"}
        agree = by_test == (interval.low > 0, interval.high < 0)
        assert result.verdict == (words[by_test] if agree else "borderline"), cells
        assert result.observed_tail.value == pytest.approx(below if gorodkin(table) < 0 else above)
        with_an_unused_class = Matrix.from_rows(np.pad(table, (1, 0)).tolist())
        assert MulticlassResult(with_an_unused_class, result.options).verdict == result.verdict


def test_a_verdict_is_withheld_or_borderline_where_it_could_mislead():
    assert BinaryResult(counts(50, 5, 10, 40), tuned=True).verdict is None
    assert BinaryResult(counts(0, 5, 10, 40), tuned=True).observed_tail is None
    for cells in np.random.default_rng(1).geometric(0.15, (150, 4)).tolist():
        default = BinaryResult(counts(*cells))
        other = BinaryResult(counts(*cells), IntervalOptions(method="delta"))
        assert other.verdict in (default.verdict, "borderline")


def test_each_method_gives_its_own_interval():
    found = BinaryResult(counts(50, 5, 10, 40)).by_each_method
    assert [x.interval.method for x in found.values()] == [*METHODS]


def test_an_mcc_of_zero_takes_the_upper_tail():
    expected = stats.fisher_exact([[1, 2], [3, 6]], "greater").pvalue
    assert BinaryResult(counts(1, 2, 3, 6)).observed_tail.value == pytest.approx(expected)


def test_a_few_labels_among_many_classes_keep_their_numbers():
    assert looked_up(np.array([300, 7], np.int16), np.array([0, 1, 0])).tolist() == [300, 7, 300]
