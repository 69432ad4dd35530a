"""How generated files are read with no column named: scripts/bench reading [FILES] [FIRST SEED]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.reading.generator import disturbed, make, verdict

FAULTS = ("wrong", "left out")


def verdicts(seed):
    made = make(seed)
    return seed, made.style, verdict(made), verdict(disturbed(made, seed))


def main(files=5000, first=0):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        found = [*pool.map(verdicts, range(first, first + files), chunksize=25)]
    for style in ("familiar", "unfamiliar", "misleading"):
        tally = Counter(own for _, kind, own, _ in found if kind == style)
        shares = (f"{name} {n} ({n / tally.total():.1%})" for name, n in tally.most_common())
        print(f"{style}: {', '.join(shares)}")
    print("reordered, with one more column:", dict(Counter(x for *_, x in found).most_common()))
    faults = [row for row in found if {*row} & {*FAULTS}]
    print("faults:", faults[:40])
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
