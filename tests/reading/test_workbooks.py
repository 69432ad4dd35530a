"""Which sheet is read, and that long texts in it stay whole where that matters."""

import numpy as np
import pytest

from tests.client import Client, refusal
from tests.files import workbook

HEADER = ("actual", "predicted")
RIGHT, HALF_RIGHT = [(0, 0), (1, 1)] * 6, [(0, 0), (1, 1), (0, 0), (1, 0)] * 3


def sheet(*rows):
    return dict(enumerate(rows))


def long_sets(repeats=1):
    rng = np.random.default_rng(0)

    def labels(size):
        return ";".join(
            f"diagnosis number {x}" for x in sorted(rng.choice(30, size, replace=False))
        )

    return [HEADER, *[(labels(size), labels(size)) for size in [3, 3, 24] * 20] * repeats]


def test_long_sets_of_labels_give_what_a_csv_gives(client):
    rows = long_sets()
    expected = client.unaided("\n".join(map(",".join, rows)), sets="yes").json()
    assert client.unaided(workbook(Data=sheet(*rows)), sets="yes").json()["mcc"] == expected["mcc"]


def test_sets_that_had_to_be_cut_short_are_refused():
    reply = Client(max_workbook_mb=1).unaided(workbook(Data=sheet(*long_sets(40))), sets="yes")
    assert refusal(reply)[1] == "workbook_too_large"


def test_a_small_table_of_results_comes_before_longer_notes(client):
    counts = sheet((*HEADER, "count"), (1, 1, 50), (1, 0, 5), (0, 1, 10), (0, 0, 40))
    notes = sheet(*((name, "What this is") for name in (*HEADER, *"abcdef")))
    reply = client.unaided(workbook(Notes=notes, Results=counts))
    assert reply.json()["mcc"] == pytest.approx(0.7156, abs=1e-4)


@pytest.mark.parametrize(("name", "expected"), [("Latest training", 3**-0.5), ("Test set", 1)])
def test_only_a_sheet_named_for_the_test_goes_ahead_of_the_first(client, name, expected):
    sheets = {"Validation": sheet(HEADER, *HALF_RIGHT), name: sheet(HEADER, *RIGHT)}
    assert client.unaided(workbook(**sheets)).json()["mcc"] == pytest.approx(expected)
