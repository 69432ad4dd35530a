"""Files as people save them, through the API."""

import io
import zipfile

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.client import Client, mcc_of, refusal

TRUTH = [1, 1, 1, 1, 0, 0, 0, 0, 0, 1]
SCORES = [0.9, 0.5, 0.25, 0.75, 0.125, 0.6, 0.3, 0.2, 0.05, 0.8]
LABELS = [int(score >= 0.5) for score in SCORES]
COUNTS = {"tp": 4, "tn": 4, "fp": 1, "fn": 1}


def table(*columns, header="truth,pred"):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([header, *rows]).lstrip("\n") + "\n"


def words(values, no, yes):
    return [yes if value else no for value in values]


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items():
                sheet.write_row(number, 1, row)
    return file.getvalue()


def parquet(**columns):
    file = io.BytesIO()
    pl.DataFrame(columns).write_parquet(file)
    return file.getvalue()


CLEAN, CLEAN_LABELS = table(TRUTH, SCORES), table(TRUTH, LABELS)
ROWS = dict(enumerate([("truth", "pred"), *zip(TRUTH, SCORES, strict=True)], 3))
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": table(TRUTH, [f'"{s}"'.replace(".", ",") for s in SCORES]),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",", "    ").replace("\n", "\n  "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "titles": "Results, March 2024\n# by the lab\n\n" + CLEAN,
    "padded title": "Results,\n,\n" + CLEAN + ",\n\n",
    "numpy header": "# " + CLEAN,
    "empty rows and columns": CLEAN.replace(",", ",,").replace("\n", ",\n\n"),
    "index": table(range(10), TRUTH, SCORES, header=",truth,pred"),
    "r row names": table(range(1, 11), TRUTH, SCORES),
    "percent": table(TRUTH, [f"{s * 100:g} %" for s in SCORES]),
    "header case": table(TRUTH, SCORES, header=" Truth , PRED "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "padded with NUL": CLEAN.replace("1,0.9", "1\0,0.9"),
    "many comments": "# rate: 1, seed: 2\n" * 40 + CLEAN,
    "a long cell": table(TRUTH, SCORES, ["x" * 200_000, *"abcdefghi"], header="truth,pred,text"),
    "notes before the data": workbook(Notes=dict.fromkeys(range(9), ("a", "b")), Data=ROWS),
    "y, yes and 1 together": table([*words(TRUTH, "n", "y")[:-2], "no", "yes"], LABELS),
    "float labels": table(TRUTH, [float(x) for x in LABELS]),
    "booleans": table(TRUTH, [bool(x) for x in LABELS]),
    "minus one": table(words(TRUTH, -1, 1), LABELS),
    "languages": table(words(TRUTH, "Não", " SIM"), words(LABELS, "faux", "vrai")),
    "windows code page": table(words(TRUTH, "négatif", "positif"), LABELS).encode("cp1252"),
    "japanese code page": (
        "テストの結果です\n" + table(words(TRUTH, "いいえ", "はい"), LABELS)
    ).encode("cp932"),
    "workbook": workbook(Notes={0: ["Read me"]}, Data={0: ["Results"], **ROWS}),
    "parquet": parquet(truth=[bool(x) for x in TRUTH], pred=SCORES, nested=[[1]] * 10),
}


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


def test_a_short_row_among_spaced_columns_is_left_out(client):
    content = "id truth pred fold\na 1 1 0\nb 0 0 1\nc   1 0\nd 1 1 1\n"
    assert client.upload(content).json()["rows"] == {
        "used": 3,
        "dropped": 1,
        "first_dropped_lines": [4],
    }


def test_parquet_columns_keep_their_numbers(client):
    content = parquet(nested=[[1]] * 10, a=TRUTH, b=LABELS, c=TRUTH)
    assert client.upload(content, truth="2", predicted="3").json()["counts"] == COUNTS
    assert refusal(client.upload(content, truth="2", predicted="1"))[1] == "no_rows"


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
        (FORMS["index"] + "Total,1,2.1\n", "stray_label", {"stray": "drop"}, 10),
        (CLEAN_LABELS + "maybe,maybe\n" * 3 + "Total,13\n", "stray_label", {"stray": "keep"}, 13),
        (table([0, 1, 1], [0, 1, 0]) * 5, "stray_label", {"stray": "drop"}, 15),
        (CLEAN_LABELS * 2, "stray_label", {"stray": "drop"}, 20),
        (CLEAN.replace("\n", "\nclass,probability\n", 1), "stray_score", {"stray": "drop"}, 10),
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
        (CLEAN + '1,"0.5\n0,0.2\n', "bad_quotes"),
        (table(words(TRUTH, "cat", "dog"), LABELS), "no_shared_label"),
        (table([*"abcabcabca"], SCORES), "scores_need_two_classes"),
        ("truth;pred\n1;1,234\n0;987\n", "ambiguous_score"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "unreadable"),
        ('truth\tpred\ttext\n1\t1\t"a\n0\t1\tb\n0\t0\tc"\n1\t1\td\n', "bad_quotes"),
        (b"PK\x03\x04 broken", "unreadable"),
        (b"PAR1 broken PAR1", "unreadable"),
    ],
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


def zip_of_zeros(megabytes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(megabytes * 2**20))
    return file.getvalue()


NUMBERED = table(range(10), range(10), range(10), header="truth,pred,g")


@pytest.mark.parametrize(
    ("limit", "content", "code"),
    [
        ({"max_rows": 9}, CLEAN, "too_many_rows"),
        ({"max_rows": 9}, FORMS["parquet"], "too_many_rows"),
        ({"max_rows": 9}, FORMS["workbook"], "too_many_rows"),
        ({"max_columns": 2}, NUMBERED, "too_many_columns"),
        ({"max_classes": 9}, NUMBERED, "too_many_classes"),
        ({"max_classes": 2}, NUMBERED, "too_many_classes"),
        ({"max_groups": 9}, NUMBERED, "too_many_groups"),
        ({"max_workbook_mb": 1}, zip_of_zeros(2), "workbook_too_large"),
        ({"max_upload_mb": 1}, CLEAN * 20_000, "body_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_limits(limit, content, code):
    group = "g" if content is NUMBERED else ""
    assert refusal(Client(**limit).upload(content, group=group))[1] == code


def test_a_file_exactly_at_the_limits_is_read():
    limited = Client(max_rows=10, max_columns=3, max_classes=10, max_groups=10)
    assert limited.upload(NUMBERED, group="g").json()["mcc"] == 1


def test_one_far_off_cell_cannot_exhaust_memory(client):
    content = workbook(Data={**ROWS, 1_048_575: [None] * 16_000 + [1]})
    assert refusal(client.upload(content))[1] == "workbook_too_large"


CELLS = [
    "0",
    "1",
    "1",
    "0",
    "0.5",
    "-1",
    "1e308",
    "-1e308",
    "5e-324",
    "",
    "NA",
    "a",
    "b",
    '"',
    "é",
    "Total",
]
ROW = st.lists(st.sampled_from(CELLS), min_size=1, max_size=3)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "stray": st.sampled_from(["drop", "keep"]),
        "na": st.sampled_from(["class", "missing"]),
        "kind": st.sampled_from(["labels", "scores"]),
        "positive": st.sampled_from(["a", "0"]),
        "threshold": st.just("0.5"),
        "direction": st.just("lower"),
        "group": st.sampled_from(["1", "3"]),
        "second": st.sampled_from(["2", "3"]),
    },
)


@given(st.lists(ROW, max_size=9), st.sampled_from(",;\t "), st.booleans(), OPTIONS)
def test_any_table_gets_a_result_or_a_refusal(client, rows, separator, headed, options):
    lines = [["truth", "pred", "extra"]] * headed + rows
    content = "\n".join(map(separator.join, lines))
    for url in ("/api/v1/predictions", "/predictions"):
        reply = client.upload(content, url, truth="1", predicted="2", **options)
        assert reply.status_code in (200, 422)
        assert "NaN" not in reply.text
        assert " nan" not in reply.text


@given(st.sampled_from([b"", b"PAR1", b"\xff\xfe", b"a,b\n"]), st.binary(max_size=60))
def test_any_bytes_get_a_result_or_a_refusal(client, start, rest):
    assert client.upload(start + rest, truth="1", predicted="2").status_code in (200, 422)
