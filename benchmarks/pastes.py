"""Whether recognising a paste takes linear time: a small matrix, and ever more of one thing."""

from contextlib import suppress
from functools import partial

from benchmarks.harness import median_seconds
from mcc_calculator.problem import Problem
from mcc_calculator.reading.paste import read_matrix

MATRICES = [
    "\ta\tb\na\t50\t5\nb\t10\t40\n",
    "50 5\n10 40\n",
    "[[50, 5], [10, 40]]\n",
    ",a,b\na,50,5\nb,10,40\n",
]
FILLERS = [
    "\n", "\t\t\n", ",,\n", " \n", "|\n", "a\n", "x\t\t\n", " ", "\t", "-", "[", "[1]", "1", "1 ",
    "1,", "=", ": ", "*", "(", "a ", "Error Rate\n", "<-- classified as\n", "table(", "\u00a0",
    "[[1,2],[3,4]]",
]  # fmt: skip
SIZES = 15_000, 60_000


def read(text):
    with suppress(Problem):
        read_matrix(text, group_mark=",", totals="ask", max_classes=1000)


def main():
    print(f"| After the matrix | {SIZES[0]:,} times | {SIZES[1]:,} times |")
    for filler in FILLERS:
        times = [
            max(median_seconds(partial(read, x + filler * size + "."), 1) for x in MATRICES)
            for size in SIZES
        ]
        print(f"| {filler!r} | {times[0]:.3f} s | {times[1]:.3f} s |", flush=True)


if __name__ == "__main__":
    main()
