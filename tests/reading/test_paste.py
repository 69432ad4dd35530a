import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcc_calculator.explain.language import CODES, language
from mcc_calculator.explain.terms import CELL_NAMES, CELL_SYMBOLS
from mcc_calculator.problem import Problem
from mcc_calculator.reading.paste import read_matrix
from mcc_calculator.stats.estimate import multiclass_estimate
from mcc_calculator.stats.matrix import Matrix
from tests.client import EXAMPLE, refusal
from tests.tables import counts

TRUTH, GUESS = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [180, 32, 48, 96], axis=1)
ACTUAL, PREDICTED = pd.Series(TRUTH, name="actual"), pd.Series(GUESS, name="y_pred")
WORDS = {0: "no", 1: "yes"}
ARRAY = np.array([[180, 32], [48, 96]])
CARET = """Confusion Matrix and Statistics

          Reference
Prediction norm abnorm
    norm    180     48
    abnorm   32     96

               Accuracy : 0.7753
                 95% CI : (0.7283, 0.8176)
 Mcnemar's Test P-Value : 0.09353
       'Positive' Class : abnorm
"""


def read(text, totals="ask"):
    return read_matrix(text, group_mark=",", totals=totals, max_classes=30)


@pytest.mark.parametrize(
    "text",
    [
        "[[180 32] [48 96]]",
        "[[np.int64(180), np.int64(32)], [np.int64(48), np.int64(96)]]",
        str(ARRAY),
        repr(ARRAY.astype(np.int32)),
        str(ARRAY.astype(float)),
        str(ARRAY.tolist()),
        str(pd.DataFrame(ARRAY)),
        str(pd.DataFrame(ARRAY, ["Actual 0", "Actual 1"], ["Predicted 0", "Predicted 1"])),
        str(pd.DataFrame(ARRAY, ["true_no", "true_yes"], ["pred_no", "pred_yes"])),
        str(
            pd.DataFrame(
                ARRAY[::-1, ::-1],
                ["Actual Class 1", "Actual Class 2"],
                ["Predicted Class 1", "Predicted Class 2"],
            )
        ),
        str(pd.crosstab(TRUTH, GUESS)),
        str(pd.crosstab(ACTUAL, PREDICTED)),
        str(pd.crosstab(PREDICTED, ACTUAL)),
        str(pd.crosstab(ACTUAL, PREDICTED, margins=True)),
        str(pd.crosstab(PREDICTED.map(WORDS), ACTUAL.map(WORDS), margins=True)),
        str(pd.crosstab(ACTUAL, PREDICTED.astype(bool))),
        pd.crosstab(ACTUAL, PREDICTED).to_csv(),
        pd.crosstab(PREDICTED, ACTUAL, margins=True).to_csv(sep="\t"),
        "     pred\ntruth   0   1\n    0 180  32\n    1  48  96",
        "    truth\npred   0   1\n   0 180  48\n   1  32  96",
        "   \n      0   1\n  0 180  32\n  1  48  96",
        "     [,1] [,2]\n[1,]   96   48\n[2,]   32  180",
        "          Truth\nPrediction Class1 Class2\n"
        "    Class1     96     32\n    Class2     48    180",
        "         spam  not spam\nspam       96        48\nnot spam   32       180",
        CARET,
        "96\t48\r\n32\t180\r\n",
        "96 48\n32 180",
        "96, 48\n32, 180",
        "96;48\n32;180",
        "Confusion matrix\n96 48\n32 180",
        "yes\tno\n96\t48\n32\t180",
        "no\t180\t32\nyes\t48\t96",
        "\t0\t1\n0\t180\t32\n1\t48\t96",
        "\tno\tyes\nyes\t48\t96\nno\t180\t32",
        "\tyes\tno\tTotal\nyes\t96\t48\t144\nno\t32\t180\t212\nTotal\t128\t228\t356",
        "\t\tActual\t\n\t\tYes\tNo\nPredicted\tYes\t96\t32\n\tNo\t48\t180",
        "\t\tActual\t\n\t\t1\t0\nPredicted\t1\t96\t32\n\t0\t48\t180",
        "\tActual positive\tActual negative\n"
        "Predicted positive\t96\t32\nPredicted negative\t48\t180",
        "Predicted \\ Actual\tsim\tnão\nsim\t96\t32\nnão\t48\t180",
        "\ta\tb\tsupport\na\t96\t48\t144\nb\t32\t180\t212",
        "\tTotal\ta\tb\nTotal\t356\t128\t228\na\t144\t96\t48\nb\t212\t32\t180",
        "\ta\tb\tTotal\na\t96\t48\t144\nb\t32\t180\t212\nBoth\t128\t228\t356",
        "Actual ↓ Predicted →\ta\tb\na\t96\t48\nb\t32\t180",
        "Predicted label\ta\tb\na\t96\t32\nb\t48\t180",
        "Confusion matrix on real data\n96 48\n32 180",
        "(rows: predicted, columns: actual)\n96 32\n48 180",
        "| | yes | no |\n|---|--:|--:|\n| yes | 96 | 48 |\n| no | 32 | 180 |",
    ],
)
def test_every_tool_gives_the_same_counts(text):
    pasted = read(text)
    assert Matrix.from_rows(pasted.rows).each_against_rest()[pasted.positive] == (
        counts(96, 48, 32, 180)
    )
    assert len(pasted.rows) == 2


def test_classes_on_one_axis_only_get_zeros():
    pasted = read(str(pd.crosstab(pd.Series([*"abcc"]), pd.Series([*"abdb"]))))
    assert pasted.labels == [*"abcd"]
    assert pasted.rows == [[1, 0, 0, 0], [0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize(
    "names", [[0, 1, 2, 3], ["cat", "dog", "guinea pig", "rat"], [f"Grade {k}" for k in range(4)]]
)
def test_random_crosstabs_keep_every_case(names, margins):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        actual = pd.Series([*names, *rng.choice(names, 6)], name="truth")
        predicted = pd.Series([*names[:2], *rng.choice(names, 8)], name="pred")
        table = pd.crosstab(actual, predicted, margins=margins)
        expected = pd.crosstab(actual, predicted).reindex(columns=names, fill_value=0)
        for text in (table.to_string(), table.to_csv(sep="\t"), table.T.to_csv()):
            pasted = read(text, "keep")
            order = [pasted.labels.index(str(name)) for name in names]
            assert np.array(pasted.rows)[np.ix_(order, order)].tolist() == expected.values.tolist()


@pytest.mark.parametrize("names", [("cat", "dog", "fox"), ("1", "2", "3"), ("AML", "CML", "ALL")])
def test_a_pivot_table_keeps_its_blank_zeros_and_its_classes(names):
    text = "\t{0}\t{1}\t{2}\n{0}\t5\t1\t\n{1}\t\t6\t2\n{2}\t1\t\t7".format(*names)
    assert read(text).rows == [[5, 1, 0], [0, 6, 2], [1, 0, 7]]


def test_grouped_digits():
    assert (
        read("1,000\t20\n30\t4,000").rows
        == read("1,000 20\n30 4,000").rows
        == ([[1000, 20], [30, 4000]])
    )


def test_unheaded_totals_are_asked_about():
    text = "5 1 6\n2 7 9\n7 8 15"
    with pytest.raises(Problem, match="maybe_totals"):
        read(text)
    assert read(text, "drop").rows == [[5, 1], [2, 7]]
    assert len(read(text, "keep").rows) == 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", "empty_paste"),
        ("hello there", "no_matrix"),
        ("1 2 3\n4 5 6", "not_square"),
        ("1 2\n3", "uneven_rows"),
        ("  a b c\na 5   1\nb 1 2 3\nc 1 2 3", "uneven_rows"),
        ("  1 2 3\n1 5   1\n2 1 2 3\n3 1 2 3", "uneven_rows"),
        ("[[0.9 0.1] [0.2 0.8]]", "rate"),
        ("[[1 2 ... 3] [4 5 ... 6]]", "elided"),
        ("\ta\tb\nx\t1\t2\ny\t3\t4", "headings_differ"),
        (str(np.eye(31, dtype=int).tolist()), "too_many_classes"),
    ],
)
def test_refusals(text, code):
    with pytest.raises(Problem, match=code):
        read(text)


@given(
    st.lists(st.sampled_from([*'012 \t\n\n,;|[]"', "a", "pred", "Total", " : ", "1 2"])).map(
        "".join
    )
)
def test_any_text_is_a_square_matrix_or_a_problem(text):
    try:
        pasted = read(text)
    except Problem as problem:
        assert problem.code
    else:
        assert {len(row) for row in pasted.rows} == {len(pasted.rows)}
        assert len(pasted.labels) in (0, len(pasted.rows))


CASES = json.loads((Path(__file__).parent / "cases" / "pastes.json").read_text())


@pytest.mark.parametrize(
    "name", [name for name, case in CASES.items() if len({*case} - {"note"}) > 1]
)
def test_pastes_that_are_easy_to_misread(name):
    case, pasted = CASES[name], read(CASES[name]["text"])
    matrix = Matrix.from_rows(pasted.rows)
    found = {
        "counts": matrix.each_against_rest()[pasted.positive].cells,
        "matrix": pasted.rows,
        "mcc": pytest.approx(multiclass_estimate(matrix).mcc.value, abs=1e-6),
    }
    assert [case[key] for key in found if key in case] == [
        found[key] for key in found if key in case
    ]


def test_one_spreadsheet_row_is_never_one_count(client):
    text = CASES["one spreadsheet row"]["text"]
    with pytest.raises(Problem, match="not_square"):
        read(text)
    assert refusal(client.get("/api/v1/mcc", **EXAMPLE | {"tp": text})) == ("tp", "several_numbers")


TOOLS = {
    "torch": "Confusion Matrix: tensor([[180.,  32.],\n        [ 48.,  96.]], device='cuda:0')",
    "TensorFlow": "<tf.Tensor: shape=(2, 2), dtype=int32, numpy=\n"
    "array([[180,  32],\n       [ 48,  96]], dtype=int32)>",
    "counts, then shares": "[[180  32]\n [ 48  96]]\nNormalized\n[[0.85 0.15]\n [0.33 0.67]]",
    "unpacked": ">>> tn, fp, fn, tp\n(180, 32, 48, 96)",
    "Jupyter's table": "Predicted\t0\t1\tAll\nActual\t\t\t\n0\t180\t32\t212\n1\t48\t96\t144\n"
    "All\t228\t128\t356",
    "R with a prompt": "> table(pred, y)\n    y\npred   0   1\n   0 180  48\n   1  32  96\n> ",
    "randomForest": "Confusion matrix:\n    0  1 class.error\n0 180 32   0.1509434\n1  48 96   "
    "0.3333333",
    "mlr3": "##         truth\n## response bad good\n##     bad   96   32\n##     good  48  180",
    "H2O in R": "Confusion Matrix (vertical: actual; across: predicted) for F1-optimal threshold:\n"
    "         a   b    Error     Rate\na      180  32 0.150943  =32/212\n"
    "b       48  96 0.333333  =48/144\nTotals 228 128 0.224719  =80/356\n\nMaximum Metrics:",
    "H2O in Python": "       0    1    Error    Rate\n-----  ---  ---  -------  ------------\n"
    "0      180  32   0.1509   (32.0/212.0)\n1      48   96   0.3333   (48.0/144.0)\n"
    "Total  228  128  0.2247   (80.0/356.0)",
    "MATLAB live": "C = 2×2\n\n   180    32\n    48    96\n",
    "Stata tabulate": ". tab y pred\n\n           |         pred\n"
    "         y |         0          1 |     Total\n-----------+----------------------+----------\n"
    "         0 |       180         32 |       212 \n         1 |        48         96 |       "
    "144 \n"
    "-----------+----------------------+----------\n     Total |       228        128 |       356 ",
    "Stata classification": "              -------- True --------\n"
    "Classified |         D            ~D  |      Total\n"
    "-----------+--------------------------+-----------\n"
    "     +     |        96            32  |        128\n"
    "     -     |        48           180  |        228\n"
    "-----------+--------------------------+-----------\n"
    "   Total   |       144           212  |        356\n\nSensitivity   Pr( +| D)   66.67%",
    "SPSS classification": "Classification Table\t\t\t\t\t\n\tObserved\t\tPredicted\t\t\n"
    "\t\t\till\t\tPercentage Correct\n\t\t\tno\tyes\t\nStep 1\till\tno\t180\t32\t84.9\n"
    "\t\tyes\t48\t96\t66.7\n\tOverall Percentage\t\t\t\t77.5\na The cut value is .500\t\t\t\t\t",
    "named in full": "True Positives (TP): 96\nTrue Negatives (TN): 180\nFalse Positives (FP): 32\n"
    "False Negatives (FN): 48\nTrue positive rate: 0.67",
    "named after": "96 true positives, 48 false negatives, 32 false positives and 180 true "
    "negatives",
    "names over counts": "TP\tFP\tFN\tTN\n96\t32\t48\t180",
    "present and absent": "\tDisease present\tDisease absent\nTest positive\t96\t32\nTest "
    "negative\t48\t180",
}


def counts_in(text):
    pasted = read(text)
    return Matrix.from_rows(pasted.rows).each_against_rest()[pasted.positive]


@pytest.mark.parametrize("text", TOOLS.values(), ids=TOOLS)
def test_each_tools_own_layout(text):
    assert counts_in(text) == counts(96, 48, 32, 180)


@pytest.mark.parametrize("code", CODES)
def test_headings_and_names_in_every_language(code):
    say = language(code).say
    actual = [say("Actually negative"), say("Actually positive")]
    predicted = [say("Predicted negative"), say("Predicted positive")]
    table = "\t{}\t{}\n{}\t180\t48\n{}\t32\t96".format(*actual, *predicted)
    texts = [table]
    for names in (CELL_NAMES, CELL_SYMBOLS):
        texts.append(
            "\n".join(f"{say(names[x])}: {n}" for x, n in counts(96, 48, 32, 180).cells.items())
        )
    assert [*map(counts_in, texts)] == [counts(96, 48, 32, 180)] * 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[[1, 2], [3, 4]]\n[[5, 6], [7, 8]]", "several_matrices"),
        ("  a b\na 1 2\nb 3 4\n\n  a b\na 5 6\nb 7 8", "several_matrices"),
        ("9 TP 50 FP 10 FN 5 TN 40", "several_matrices"),
        ("  a b c\na 1 2 3\nb 4 5 6\nc 7 8 x", "not_a_number"),
        ("40 10 5 50", "no_matrix"),
    ],
)
def test_a_paste_that_could_be_read_in_part_or_two_ways_is_not(text, code):
    with pytest.raises(Problem, match=code):
        read(text)


def test_a_misspelt_heading_is_no_third_class():
    with pytest.raises(Problem) as refused:
        read_matrix("\tcat\tdog\ncta\t9\t1\ndog\t2\t8", group_mark=",", totals="ask", max_classes=9)
    assert refused.value.code == "headings_differ"
