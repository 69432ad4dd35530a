"""Confusion matrices for tests."""

import json
import random
from pathlib import Path

from mcc_calculator.stats.counts import Counts

REFERENCE = json.loads((Path(__file__).parent / "stats" / "reference.json").read_text())


def counts(tp, fn, fp, tn):
    return Counts(tp=tp, fn=fn, fp=fp, tn=tn)


def counts_of(case):
    return counts(case["tp"], case["fn"], case["fp"], case["tn"])


def random_count(rng, largest_power):
    return rng.choice([0, 1, 10**largest_power, *[int(10 ** rng.uniform(0, largest_power))] * 5])


def random_tables(how_many, largest_power, *, defined=True, seed=0):
    rng = random.Random(seed)
    while how_many:
        table = counts(*(random_count(rng, largest_power) for _ in range(4)))
        if not (defined and table.empty_totals):
            how_many -= 1
            yield table
