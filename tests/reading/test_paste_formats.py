"""A matrix printed in any tool's format, however it was copied, reads back whole or is refused."""

import numpy as np
import pandas as pd
import pytest

from mcc_calculator.problem import Problem
from mcc_calculator.reading.paste import read_matrix

NAMES = [
    ["no", "yes"],
    ["0", "1"],
    ["0", "1", "2"],
    ["1", "2", "3", "4"],
    ["ant", "bee", "cat", "dog", "eel"],
]
AROUND = [
    ("", ""),
    ("Results of the model\n\n", ""),
    ("", "\n\nDone in 12 s"),
    ("Test set:\n", "\n\nSaved."),
]


def aligned(rows):
    widths = [max(len(str(x)) for x in column) for column in zip(*rows, strict=True)]
    return [" ".join(str(x).rjust(w + 1) for x, w in zip(row, widths, strict=True)) for row in rows]


def headed(m, names, corner="", totals=False):
    rows = [[corner, *names], *([name, *row] for name, row in zip(names, m.tolist(), strict=True))]
    if not totals:
        return rows
    sums = ["Total", *m.sum(axis=1)]
    return [
        *([*row, x] for row, x in zip(rows, sums, strict=True)),
        ["Total", *m.sum(axis=0), m.sum()],
    ]


def tabbed(rows, mark="\t"):
    return [mark.join(map(str, row)) for row in rows]


def frame(m, names):
    return pd.DataFrame(m, pd.Index(names, name="actual"), pd.Index(names, name="predicted"))


def caret(m, names, _):
    lines = [
        "Confusion Matrix and Statistics",
        "",
        "          Reference",
        *aligned(headed(m.T, names, "Prediction")),
    ]
    figures = ["", f"   Accuracy : {np.trace(m) / m.sum():.4f}"]
    if len(m) == 2:
        figures += [f"Sensitivity : {m[0, 0] / m[0].sum():.4f}", f"'Positive' Class : {names[0]}"]
    return lines + figures


def wrapped(m, names, _):
    rows = headed(m.T, names, "Prediction")
    parts = [row[:-1] for row in rows], [[row[0], row[-1]] for row in rows]
    return [line for part in parts for line in ("          Reference", *aligned(part))]


def mlr(m, names, _):
    errors = m - np.diag(np.diag(m))
    whole = np.block([[m, errors.sum(axis=1)[:, None]], [errors.sum(axis=0), errors.sum()]])
    return ["       predicted", *aligned(headed(whole, [*names, "-SUM-"], "true"))]


def weka(m, names, _):
    rows = zip(aligned(m.tolist()), "abcde", names, strict=False)
    return [
        f"Total Number of Instances     {m.sum()}",
        " ".join("abcde"[: len(m)]) + "   <-- classified as",
        *(f"{counts} |  {letter} = {name}" for counts, letter, name in rows),
    ]


def h2o(m, names, totals):
    wrong = [*(m.sum(axis=1) - np.diag(m)), m.sum() - np.trace(m)]
    rows = [*zip([*names, "Totals"], [*m, m.sum(axis=0)], wrong, strict=True)][: len(m) + totals]
    table = [[name, *row, f"{x / row.sum():.4f}", f"= {x} / {row.sum()}"] for name, row, x in rows]
    return aligned([["", *names, "Error", "Rate"], *table])


def pycm(m, names, _):
    lines = ["".join(str(x).ljust(10) for x in row) for row in headed(m, names, "Predict")]
    return [lines[0], "Actual", *(part for line in lines[1:] for part in (line, ""))]


def stata(m, names, _):
    rows = headed(m, names, "y", totals=True)
    lines = [f"{x[0]:>10} | {''.join(f'{cell:>9}' for cell in x[1:-1])} | {x[-1]:>9}" for x in rows]
    rule = "-----------+----------------------+----------"
    return ["           |       pred", lines[0], rule, *lines[1:-1], rule, lines[-1]]


def spss(m, names, _):
    rows = [
        ["", "", name, *row, f"{100 * row[k] / sum(row):.1f}"]
        for k, (name, *row) in enumerate(headed(m, names)[1:])
    ]
    rows[0][:2] = "Step 1", "response"
    gap = [""] * (len(m) - 1)
    top = [
        ["", "Observed", "", "Predicted", *gap, ""],
        ["", "", "", "response", *gap, "Percentage Correct"],
    ]
    return tabbed(
        [*top, ["", "", "", *names, ""], *rows, ["", "Overall Percentage", "", *gap, "", "70.0"]]
    )


def rapidminer(m, names, _):
    rows = [[f"pred. {name}", *row, "50.00%"] for name, *row in headed(m.T, names)[1:]]
    return tabbed(
        [
            ["", *(f"true {x}" for x in names), "class precision"],
            *rows,
            ["class recall", *["50.00%"] * len(m), ""],
        ]
    )


def named(m, *_):
    (tp, fn), (fp, tn) = m[:2, :2]
    return [f"TP = {tp}", f"FN = {fn}", f"FP = {fp}", f"TN = {tn}"]


FORMATS = {
    "NumPy": lambda m, *_: str(m).splitlines(),
    "ravelled": lambda m, *_: [str(m.ravel())],
    "MATLAB literal": lambda m, *_: ["[" + "; ".join(tabbed(m, " ")) + "]"],
    "bare": lambda m, *_: aligned(m.tolist()),
    "pandas": lambda m, names, _: frame(m, names).to_string().splitlines(),
    "pandas, wrapped": lambda m, names, _: frame(m, names).to_string(line_width=20).splitlines(),
    "R": lambda m, names, totals: ["     pred", *aligned(headed(m, names, "truth", totals))],
    "R with its call": lambda m, names, _: [
        "> table(d$pred, d$y_true)",
        " ",
        *aligned(headed(m.T, names)),
    ],
    "spreadsheet": lambda m, names, totals: tabbed(headed(m, names, "", totals)),
    "CSV": lambda m, names, totals: tabbed(headed(m.T, names, "predicted \\ actual", totals), ","),
    "Markdown": lambda m, names, totals: [
        f"| {x} |" for x in tabbed(headed(m, names, "", totals), " | ")
    ],
    **{
        x.__name__: x
        for x in (caret, wrapped, mlr, weka, h2o, pycm, stata, spss, rapidminer, named)
    },
}


def read(text):
    return read_matrix(text, group_mark=",", totals="ask", max_classes=1000)


def printed(name, seed):
    rng = np.random.default_rng(seed)
    names = NAMES[seed % (2 if name in ("ravelled", "named") else len(NAMES))]
    m = rng.integers(0, 30, (len(names),) * 2) + 40 * np.eye(len(names), dtype=int)
    return rng, m, FORMATS[name](m, names, bool(seed % 2))


@pytest.mark.parametrize("name", FORMATS)
def test_as_printed_it_is_read(name):
    for seed in range(10):
        _, m, lines = printed(name, seed)
        assert read("\n".join(lines)).rows == m.tolist(), "\n".join(lines)


@pytest.mark.parametrize("name", FORMATS)
def test_with_blank_lines_and_text_around_it_is_whole_or_refused(name):
    for seed in range(150):
        rng, m, lines = printed(name, seed)
        gaps = rng.random(len(lines)) < rng.choice([0, 0.15, 0.5, 1])
        before, after = AROUND[rng.integers(len(AROUND))]
        text = (
            before
            + "".join(x + "\n" * (1 + gap) for x, gap in zip(lines, gaps, strict=True))
            + after
        )
        try:
            found = read(text).rows
        except Problem:
            continue
        assert found == m.tolist(), text


@pytest.mark.parametrize("name", ["R", "spreadsheet", "h2o", "stata", "weka", "caret"])
def test_a_changed_count_is_caught_by_what_the_text_prints(name):
    _, m, lines = printed(name, 5)
    text = "\n".join(lines).replace(str(m[0, 0]), str(m[0, 0] + 9), 1)
    with pytest.raises(Problem, match=r"totals_differ|figures_differ"):
        read(text)


def test_a_printed_sensitivity_settles_which_way_a_bare_matrix_runs():
    assert read("50 10\n5 40\nSensitivity: 90.9%\nSpecificity: 80.0%").counts.fn == 5
