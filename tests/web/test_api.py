import pytest

from mcc_calculator.stats.metrics import METRICS
from tests.client import EXAMPLE, refusal
from tests.tables import REFERENCE

COUNTS = {"tp": 50, "tn": 40, "fp": 10, "fn": 5}


def test_full_and_simple(client):
    found = client.post("/api/v1/mcc", json=COUNTS).json()
    assert found == client.get("/api/v1/mcc", **EXAMPLE).json()
    assert (found["counts"], found["undefined_reason"]) == (COUNTS, None)
    assert found["interval"] == pytest.approx(
        {"low": 0.556747, "high": 0.830432, "level": 0.95, "method": "score_likelihood"}, abs=1e-6
    )
    assert found["steps"] == pytest.approx(
        {"numerator": "1950", "denominator_squared": "7425000", "denominator": 2724.885319}
    )
    assert [*found["metrics"]] == [*METRICS]
    assert len(METRICS) == 16
    assert client.get("/api/v1/mcc", **EXAMPLE, detail="simple").json() == {"mcc": found["mcc"]}


def test_undefined_and_infinite_are_null_with_a_reason(client):
    found = client.get("/api/v1/mcc", tp=4, tn=0, fp=0, fn=0, lang="fr").json()
    assert (found["mcc"], found["interval"]) == (None, None)
    assert "négatif" in found["undefined_reason"]
    ratio = client.get("/api/v1/mcc", tp=4, tn=5, fp=0, fn=1).json()["metrics"]["lr_positive"]
    assert (ratio["value"], ratio["high"], ratio["infinite"]) == (None, None, True)
    assert ratio["low"] > 1
    assert "no false positives" in ratio["reason"]


def test_options(client):
    options = {"population": 0.01, "cost_fn": 10, "width": 0.1, "all_methods": True, "level": 0.9}
    found = client.post("/api/v1/mcc", json=COUNTS | options | {"method": "bootstrap"}).json()
    assert found["interval"] == found["intervals"]["bootstrap"]
    expected = REFERENCE["binary"][0]["score_likelihood"]["0.90"][0]
    assert found["intervals"]["score_likelihood"]["low"] == pytest.approx(expected)
    assert found["cost_per_case"]["classifier"] == pytest.approx(60 / 105)
    assert found["at_population"]["precision"] == pytest.approx(1 / (1 + 0.198 * 110))
    assert 400 < int(found["cases_needed"]) < 700


def test_rates(client):
    found = client.get(
        "/api/v1/rates", sensitivity=0.9, specificity=0.8, prevalence=0.1, n=250
    ).json()
    assert found["counts"] == {"tp": 23, "fn": 2, "tn": 180, "fp": 45}
    assert found["rounding"]["tp"] == {"exact": 22.5, "rounded": 23}


def test_compare_paired(client):
    case = REFERENCE["paired"][0]
    found = client.post("/api/v1/compare", json={"paired": case["cells"]}).json()
    assert found["difference"] == pytest.approx(case["difference"])
    assert found["interval"]["high"] == pytest.approx(case["paired_95"][1])
    assert found["mcnemar_p"] == pytest.approx(0.1338005, abs=1e-6)


@pytest.mark.parametrize(
    ("route", "body", "expected"),
    [
        ("mcc", {"tp": 1, "tn": 1, "fp": 1}, ("fn", "missing")),
        ("mcc", COUNTS | {"tp": True}, ("tp", "not_a_number")),
        ("mcc", COUNTS | {"tp": 1.125}, ("tp", "rate")),
        ("mcc", COUNTS | {"tp": "1.000"}, ("tp", "ambiguous")),
        ("mcc", COUNTS | {"tn": -1}, ("tn", "negative")),
        ("mcc", COUNTS | {"tn": 10**15 + 1}, ("tn", "too_large")),
        ("mcc", COUNTS | {"replicates": 100_001}, ("replicates", "out_of_range")),
        ("mcc", COUNTS | {"method": "wald"}, ("method", "not_a_choice")),
        ("compare", {"a": COUNTS}, ("b", "one_design")),
        ("compare", {"a": COUNTS, "b": COUNTS | {"fp": "x"}}, ("b.fp", "not_a_number")),
        ("compare", {"paired": [1, 2, 3]}, ("paired", "one_design")),
        ("multiclass", {"matrix": [[1, 2], [3]]}, ("matrix", "not_square")),
        ("multiclass", {"matrix": [[1, 2], [3, 0.5]]}, ("matrix.1", "rate")),
        ("multiclass", {"matrix": [[1]] * 1001}, ("matrix", "too_many_classes")),
        ("multiclass", {"matrix": [[1, 2], [3, 4]], "labels": ["a"]}, ("labels", "label_count")),
        ("predictions", {}, ("file", "missing")),
    ],
)
def test_refusals_name_the_field_and_the_cause(client, route, body, expected):
    assert refusal(client.post(f"/api/v1/{route}", json=body)) == expected


@pytest.mark.parametrize(
    "body", [b'{"tp": NaN, "tn": 1, "fp": 1, "fn": 1}', b"{", b"\xff", b"[" * 9999]
)
def test_broken_json_is_refused(client, body):
    assert refusal(
        client.post("/api/v1/mcc", content=body, headers={"Content-Type": "application/json"})
    )


def test_refusals_follow_the_language(client):
    english, french = (
        client.post("/api/v1/mcc", json={"lang": code}).json() for code in ("en", "fr")
    )
    assert english["detail"][0]["msg"] != french["detail"][0]["msg"]
