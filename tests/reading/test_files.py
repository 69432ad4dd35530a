"""Files as people save them, through the API."""

import io

import pytest
import xlsxwriter

from tests.client import mcc_of, refusal
from tests.files import (
    CLEAN,
    CLEAN_LABELS,
    COUNTS,
    FORMS,
    LABELS,
    ROWS,
    SCORES,
    TRUTH,
    parquet,
    table,
    words,
    workbook,
)


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_ordinary_forms_give_the_clean_result(client, content):
    found = client.upload(content).json()
    assert found.get("counts") == COUNTS, found
    assert (found["rows"]["used"], found["rows"]["dropped"]) == (10, 0)


@pytest.mark.parametrize(
    ("truth", "predicted", "expected"),
    [
        ("1,0,1,0", "1.0,0.0,1.0,0.0", 1),
        ("1,0,1,0", "True,False,True,False", 1),
        ("a,b,c,a,c,a,101,102", "a,b,c,b,c,c,101,101", 0.574598),
        ("1,1,0,0", ".9,.5,.2,.1", 1),
        ("0.5,1,1.5,1", "0.5,1,1.5,1", 1),
        ("0,0,1,1,2", "0,0,1,1,2", 1),
        ("+,-,0,0,-", "+,-,0,-,0", 0.375),
        ("T,F,N,N,F", "T,F,N,F,N", 0.375),
        ("Cat,ｃａｔ,dog,fox", " cat,CAT ,Dog,fox", 1),
    ],
)
def test_traps_in_other_tools(client, truth, predicted, expected):
    found = client.upload(table(truth.split(","), predicted.split(","))).json()
    assert found["mcc"] == pytest.approx(expected, abs=1e-6)


def test_five_negatives_are_five_true_negatives(client):
    found = client.upload(table([0] * 5, [0] * 5)).json()
    assert (found["counts"]["tn"], found["mcc"]) == (5, None)


@pytest.mark.parametrize(
    "content",
    [
        table(TRUTH, SCORES, header=""),
        table(words(TRUTH, "no", "yes"), words(LABELS, "no", "yes"), header=""),
        table(words(TRUTH, "fake", "real"), words(LABELS, "fake", "real"), header=""),
        table(words(TRUTH, "fake", "real"), SCORES, [f"id{i}" for i in range(10)], header=""),
        "My results\n" + table(TRUTH, LABELS, header=""),
    ],
)
def test_a_file_without_a_header_keeps_its_first_row(client, content):
    positive = "real" if "real" in content else ""
    found = client.upload(content, truth="1", predicted="2", positive=positive).json()
    assert found["counts"] == COUNTS


@pytest.mark.parametrize(
    "rows",
    [
        ["cat,cat,1", "dog,dog,2"] * 5 + ["gold,hat,3"] + ["cat,dog,4"] * 9,
        [f"{x},{x},pred_{i}" for i, x in enumerate([False] * 9 + [True] * 9)],
        [f"{i % 2},{i % 2},real_{i}.png" for i in range(9)],
        ["cat,cat", "101,101", "102,102", "101,102", "dog,dog"],
        ["1,1,unknown"] + ["0,0,3", "1,0,4"] * 4,
        ["ant,bee"] + ["cat,cat", "dog,dog", "fox,dog"] * 3,
    ],
)
def test_no_row_of_data_is_taken_for_a_header(client, rows):
    found = client.upload("\n".join(rows), truth="1", predicted="2", stray="keep").json()
    assert found["rows"]["used"] == len(rows)


@pytest.mark.parametrize(
    "content",
    [
        table(words(TRUTH, "N", "Y"), SCORES, header="y,prob"),
        table(words(TRUTH, False, True), SCORES, header="true,score"),
        table(TRUTH, [1 - s for s in SCORES], SCORES, header="y_true,prob_0,prob_1"),
        table(
            [1 - s for s in SCORES],
            SCORES,
            words(TRUTH, "No", "Yes"),
            header=".pred_No,.pred_Yes,truth",
        ),
        table(TRUTH, [0.9] * 10, LABELS, header="label,prediction_score,prediction_label"),
    ],
)
def test_the_page_finds_the_header_and_the_right_columns(client, content):
    assert mcc_of(client.upload(content, "/predictions")) == pytest.approx(0.6)


def test_a_short_row_among_spaced_columns_is_named(client):
    content = "id truth pred fold\na 1 1 0\nb 0 0 1\nc   1 0\nd 1 1 1\n"
    refused = client.upload(content)
    assert (refusal(refused), "Line 4" in refused.text) == (("ragged", "uneven_cells"), True)
    assert client.upload(content, ragged="drop").json()["rows"] == {
        "used": 3,
        "dropped": 1,
        "first_dropped_lines": [4],
    }


def test_parquet_columns_keep_their_numbers(client):
    content = parquet(nested=[{"x": 0.5}] * 10, a=TRUTH, b=LABELS, c=TRUTH)
    assert client.upload(content, truth="2", predicted="3").json()["counts"] == COUNTS


def test_parquet_structs_are_flattened_as_json_is(client):
    content = parquet(
        case=[{"gold": x, "by": {"p": y}} for x, y in zip(TRUTH, SCORES, strict=True)]
    )
    assert (
        client.upload(content, truth="case.gold", predicted="case.by.p").json()["counts"] == COUNTS
    )


def test_a_label_in_a_parquet_list_stays_whole(client):
    sets = [["arts, fine"], ["arts, fine", 'the "news"'], [], ['the "news"']] * 3
    found = client.upload(parquet(truth=sets, pred=sets), sets="yes").json()
    assert [x["name"] for x in found["labels"]] == ["arts, fine", 'the "news"']


def test_an_error_in_a_workbook_is_asked_about_as_in_csv(client):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in ROWS.items():
            sheet.write_row(number, 0, row)
        sheet.write(14, 0, 1)
        sheet.write_formula(14, 1, '="a"+1', value="#VALUE!")
    assert refusal(client.upload(file.getvalue())) == ("stray", "stray_score")


def test_arff_quotes_comments_and_missing_values(client):
    head = "@relation r\n@attribute 'the text' string\n@attribute truth {'a, b', c}\n"
    rows = ["'it\\'s, \"so\"','a, b','a, b'", "% no row", "'why ?',c,c", "x,?,c", "x,c,'a, b'"]
    content = head + "@attribute pred {'a, b', c}\n@data\n" + "\n".join(rows)
    found = client.upload(content, positive="a, b").json()
    assert found["counts"] == {"tp": 1, "tn": 1, "fp": 1, "fn": 0}
    assert found["rows"]["first_dropped_lines"] == [9]


@pytest.mark.parametrize(
    "content",
    [
        "[[40 10]\n [ 5 50]]",
        "50,5\n10,40\n",
        "predicted \\ actual;yes;no;Total\nyes;50;10;60\nno;5;40;45\nTotal;55;50;105\n",
        workbook(Data={1: ["", "yes", "no"], 2: ["yes", 50, 5], 3: ["no", 10, 40]}),
    ],
    ids=["numpy", "bare", "turned, with totals", "workbook"],
)
def test_a_matrix_saved_as_a_file(client, content):
    assert client.unaided(content).json()["counts"] == {"tp": 50, "tn": 40, "fp": 10, "fn": 5}


def test_missing_values_are_left_out_and_located(client):
    found = client.upload(CLEAN + "1,\n\nNA,0.5\n0,NaN\n1,#N/A\n").json()
    assert found["counts"] == COUNTS
    assert found["rows"] == {"used": 10, "dropped": 4, "first_dropped_lines": [12, 14, 15, 16]}


def test_a_workbook_reports_its_own_row_numbers(client):
    found = client.upload(workbook(Data={**ROWS, 14: [1]})).json()
    assert found["rows"]["first_dropped_lines"] == [15]


def test_merged_labels_are_reported(client):
    reading = client.upload(table(TRUTH, words(LABELS, "no", "Yes"))).json()["reading"]
    assert "These were read as one class: 1, Yes." in reading


SEVERITY = table(["None", "Mild", "Severe"] * 3, ["None", "Mild", "Severe"] * 3)
PETS = table(words(TRUTH, "cat", "dog"), words(LABELS, "cat", "dog"))
GRADES = table(TRUTH, [5, 3, 2, 4, 1, 3, 2, 1, 1, 4])


@pytest.mark.parametrize(
    ("content", "asked", "answer", "used"),
    [
        (SEVERITY, "which_na", {"na": "class"}, 9),
        (PETS, "which_positive", {"positive": "Dog"}, 10),
        (GRADES, "which_kind", {"kind": "scores", "threshold": "3"}, 10),
        (table(TRUTH, [*LABELS[:-2], -1, -1]), "which_kind", {"kind": "labels"}, 10),
        (table(TRUTH, [s * 7 for s in SCORES]), "which_threshold", {"threshold": "3,5"}, 10),
        (CLEAN + "1,error\n", "stray_score", {"stray": "drop"}, 10),
        (CLEAN + "1,inf\n", "stray_score", {"stray": "drop"}, 10),
        (CLEAN + "Total,4.45\n", "stray_label", {"stray": "drop"}, 10),
        (CLEAN + "5,4.45\n", "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS + "5,5\n", "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS + "?,1\n", "stray_label", {"stray": "keep"}, 11),
        (PETS + "fox,fox\nfox,fox\ndog.,dog\n", "stray_label", {"stray": "drop"}, 12),
        (CLEAN_LABELS + "1,?\n" * 5, "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS + "1,unsure\n" * 5, "stray_label", {"stray": "keep"}, 15),
        (PETS + "cat,#VALUE!\n" * 5, "stray_label", {"stray": "drop", "positive": "dog"}, 10),
        (PETS + "Accuracy,75%\n", "stray_label", {"stray": "drop", "positive": "dog"}, 10),
        (CLEAN_LABELS + "\nTP,4\nTN,4\nFP,7\n", "stray_label", {"stray": "drop"}, 10),
        (FORMS["index"] + "Total,5,4.4\n", "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS + "maybe,maybe\n" * 3 + "Total,13\n", "stray_label", {"stray": "keep"}, 13),
        (table([0, 1, 1], [0, 1, 0]) * 5, "stray_label", {"stray": "drop"}, 15),
        (CLEAN_LABELS * 2, "stray_label", {"stray": "drop"}, 20),
        (CLEAN.replace("\n", "\nclass,probability\n", 1), "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS.replace("\n", "\n(0/1),(0/1)\n", 1), "stray_label", {"stray": "drop"}, 10),
        (PETS + "Sum,10\n", "stray_label", {"stray": "drop", "positive": "dog"}, 10),
    ],
)
def test_what_is_ambiguous_is_asked_and_can_be_answered(client, content, asked, answer, used):
    field, code = refusal(client.upload(content))
    assert (field, code) == (next(iter(answer)), asked)
    assert client.upload(content, **answer).json()["rows"]["used"] == used


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty_file"),
        (" \n\n", "empty_file"),
        ("truth\n1\n0\n", "one_column"),
        ("truth,pred\n", "no_rows"),
        ("a,b\n1,0\n", "no_such_column"),
        ("truth,pred,pred\n1,0,1\n", "no_such_column"),
        (CLEAN.replace(".", ","), "extra_cells"),
        (CLEAN + "0,0.2\n" * 500 + '1,"0.5\n0,0.2\n0,0.2\n', "bad_quotes"),
        (table(words(TRUTH, "cat", "dog"), LABELS), "no_shared_label"),
        (table([*"abcabcabca"], SCORES), "scores_need_two_classes"),
        ("truth;pred\n1;1,234\n0;987\n", "ambiguous_score"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "other_format"),
        (bytes(range(1, 256)) * 9, "unreadable"),
        ('// run 3\n{"truth": 1, "pred": 1}\n{"truth": 0, "pred": 0}\n', "bad_json"),
        ('{"truth": 1, "pred": 1}\n{"truth": 0, "pred": 0}\n{"truth": 1,\n', "bad_json"),
        ('{"accuracy": 0.9}', "no_records"),
        (b"PK\x03\x04 broken", "unreadable"),
        (b"PAR1 broken PAR1", "unreadable"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cause(client, content, code):
    assert refusal(client.upload(content))[1] == code


@pytest.mark.parametrize(
    ("rows", "positive"),
    [
        (["0,0"] + ["1,1", "2,2", "3,3", "1,2"] * 5, ""),
        (["AML,AML"] * 210 + ["ALL,ALL"] * 200, "ALL"),
        (["AML,AML", "CML,AML"] * 50 + ["ALL,ALL"] * 8, ""),
        (["-,-", "+,-", "+,-", "-,-"], ""),
        (["0.5,0.5", "1,1"] * 2, "1"),
        (["positive,positive"] * 2 + ["negative,negative"] * 3 + ["neutral,neutral"], ""),
    ],
)
def test_unusual_but_clean_classes_are_not_questioned(client, rows, positive):
    found = client.upload("\n".join(["truth,pred", *rows]), positive=positive).json()
    assert (found["rows"]["used"], found["kind"]) == (len(rows), "labels")


def test_a_word_column_may_hold_the_word_total(client):
    content = table([*"abcdefgh", "total", "z"], TRUTH, LABELS, header="word,truth,pred")
    assert client.upload(content).json()["counts"] == COUNTS


def test_ground_truth_outranks_label_as_the_actual_class(client):
    page = client.upload(table(LABELS, TRUTH, header="label,ground_truth"), "/predictions")
    assert "actual classes are in the column “ground_truth”" in page.text


def test_a_mistyped_group_is_asked_about(client):
    content = table(TRUTH, LABELS, ["north"] * 9 + ["north."], header="truth,pred,site")
    assert refusal(client.upload(content, group="site")) == ("stray", "stray_label")


def test_a_named_sheet(client):
    content = workbook(First={0: ["a", "b"], 1: [1, 2]}, Second=ROWS)
    assert client.upload(content, sheet="second").json()["counts"] == COUNTS
    assert refusal(client.upload(content, sheet="Third")) == ("sheet", "no_such_sheet")
