"""Laws of the reader itself, over seeded random tables in every supported form."""

import csv
import gzip
import io
import json
import random
import zipfile

import numpy as np
import polars as pl
import pytest
import xlwt
from odf import opendocument, table, text
from sklearn.metrics import matthews_corrcoef

from mcc_calculator.options.files import FileOptions
from mcc_calculator.problem import Problem
from mcc_calculator.reading.files.reader import evaluate_file
from mcc_calculator.reading.files.sources import json_records
from mcc_calculator.settings import Limits
from tests.files import workbook

CLASSES = [
    ["1", "0"],
    ["yes", "no"],
    ["cat", "dog", "guinea pig"],
    ["é, à", 'say "a"', "x;y", "日本"],
    ["1", "2", "3", "4"],
]
PIECES = [*'",;|\t\n\\# ', '""', "\r\n", "1", "0", "a", "Total", "NA", "😀", "é", "word ", "{0}"]


def random_table(seed):
    rng = random.Random(seed)
    classes = rng.choice(CLASSES)
    truth = classes * 3 + rng.choices(classes, k=rng.choice([4, 40, 700]))
    return rng, [
        ["truth", "pred"],
        *([x, x if rng.random() < 0.6 else rng.choice(classes)] for x in truth),
    ]


def delimited(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def zipped(content):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("results/table.csv", content)
            archive.writestr("__MACOSX/._table.csv", "resource fork")

    return saved(write)


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    return saved(book.save)


def ods(rows, spans=None):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    for number, row in enumerate(rows):
        line = table.TableRow()
        for column, value in enumerate(row):
            span = (
                {"numberrowsspanned": spans[number, column]}
                if (number, column) in (spans or {})
                else {}
            )
            cell = (
                table.CoveredTableCell()
                if value is None
                else table.TableCell(valuetype="string", **span)
            )
            if value is not None:
                cell.addElement(text.P(text=value))
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    return saved(book.save)


TEXT_FORMS = {
    "csv": delimited,
    "all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "semicolons": lambda rows: delimited(rows, delimiter=";", lineterminator="\n"),
    "tabs, utf-16": lambda rows: delimited(rows, "utf-16", delimiter="\t"),
    "pipes, bom": lambda rows: delimited(rows, "utf-8-sig", delimiter="|"),
    "gzip": lambda rows: gzip.compress(delimited(rows)),
    "zip": lambda rows: zipped(delimited(rows)),
    "json lines": lambda rows: "\n".join(map(json.dumps, records(rows))).encode(),
    "json": lambda rows: json.dumps(records(rows), indent=1).encode(),
    "json under a key": lambda rows: json.dumps({"seed": 1, "results": records(rows)}).encode(),
    "json columns": lambda rows: json.dumps(
        {x[0]: x[1:] for x in zip(*rows, strict=True)}
    ).encode(),
    "parquet": lambda rows: saved(pl.DataFrame(records(rows)).write_parquet),
}
WORKBOOKS = {"xlsx": lambda rows: workbook(Data=dict(enumerate(rows))), "xls": xls, "ods": ods}


def cases_for(forms, seeds):
    return [
        pytest.param(write, seed, id=f"{name}-{seed}")
        for name, write in forms.items()
        for seed in seeds
    ]


def read(content, **options):
    asked = FileOptions.model_validate({"truth": "truth", "predicted": "pred"} | options)
    return evaluate_file(io.BytesIO(content), asked, Limits())


def assert_reads_back(content, rows, **options):
    found = read(content, **options)
    truth, predicted = (
        np.array([row[rows[0].index(x)] for row in rows[1:]]) for x in ("truth", "pred")
    )
    assert sorted(found.evaluation.classes) == sorted({*truth, *predicted})
    assert found.evaluation.models[0].mcc == pytest.approx(matthews_corrcoef(truth, predicted))
    assert (found.account.used, found.account.dropped.rows) == (len(truth), 0)
    return found


@pytest.mark.parametrize(
    ("write", "seed"), cases_for(TEXT_FORMS, range(12)) + cases_for(WORKBOOKS, range(3))
)
def test_a_table_reads_back_the_same_from_every_form(write, seed):
    _, rows = random_table(seed)
    assert_reads_back(write(rows), rows)


@pytest.mark.parametrize(
    ("write", "seed"), cases_for(TEXT_FORMS, range(25)) + cases_for(WORKBOOKS, range(2))
)
def test_nothing_in_an_unused_column_changes_the_result(write, seed):
    rng, rows = random_table(seed)
    for name in ("note", "more")[: rng.randint(1, 2)]:
        at = rng.randint(0, len(rows[0]))
        for row in rows:
            row.insert(
                at, name if row is rows[0] else "".join(rng.choices(PIECES, k=rng.randint(0, 6)))
            )
    assert_reads_back(write(rows), rows)


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("seed", [*range(60), 166, 183, 197])
def test_unescaped_quotation_marks_lose_no_row_unasked(seed, separator):
    rng = random.Random(seed)
    rows = [["truth", "pred", "text"]]
    for _ in range(rng.choice([12, 900])):
        remark = (
            rng.choice(['"so', 'good"', '5" nail', '"a" b', '"'])
            if rng.random() < 4 / (len(rows) + 9)
            else "plain"
        )
        rows.append([rng.choice("01"), rng.choice("01"), remark])
    content = "".join(separator.join(row) + "\n" for row in rows).encode()
    try:
        assert_reads_back(content, rows)
    except Problem as problem:
        assert (problem.field, '"' in rows[int(problem.details["line"]) - 1][2]) == ("quotes", True)
        assert_reads_back(content, rows, quotes="line")


@pytest.mark.parametrize("seed", range(80))
def test_every_line_is_preamble_used_or_left_out(seed):
    rng = random.Random(seed)
    kinds = {
        "used": lambda: f"{rng.choice('01')},{rng.choice('01')},x",
        "blank": lambda: rng.choice(["", ",,", " "]),
        "no_truth": lambda: rng.choice([",1,x", "NA,0,", ",,x"]),
        "no_prediction": lambda: rng.choice(["1,,x", "0,NaN,x", "0"]),
        "ragged": lambda: "1,0,x,y",
        "stray": lambda: "Total,1,x",
    }
    titles = ["Results of a run"] * rng.randint(0, 2)
    drawn = ["used"] * 8 + rng.choices([*kinds], [30, 1, 1, 1, 1, 0.3], k=rng.choice([20, 500]))
    lines = [*titles, "truth,pred,text", *(kinds[kind]() for kind in drawn)]
    long_cells = rng.choice([0, 3])
    lines += ['1,1,"two\nlines"'] * long_cells
    content = "".join(line + rng.choice(["\n", "\r\n"]) for line in lines).encode()

    account = read(content, ragged="drop", fate='["truth", "Total", "drop"]').account
    assert (account.lines, account.preamble) == (len(content.splitlines()), len(titles) + 1)
    assert (account.used, account.continued) == (drawn.count("used") + long_cells, long_cells)
    for reason in {*drawn} - {"used"}:
        at = [number for number, kind in enumerate(drawn, len(titles) + 2) if kind == reason]
        assert (account.left_out[reason].rows, account.left_out[reason].first_lines) == (
            len(at),
            at[:5],
        )
    left_out = sum(part.rows for part in account.left_out.values())
    assert account.preamble + account.used + account.continued + left_out == account.lines


def test_lines_are_numbered_past_a_cell_that_spans_them():
    content = b'truth,pred,text\n1,1,"a\nb\nc"\n0,0,d\n1,0,e\n0,,f\n'
    assert read(content).account.dropped.first_lines == [7]


def test_a_merged_cell_fills_its_range_in_ods_too():
    rows = [
        ["truth", "pred"],
        ["1", "1"],
        [None, "0"],
        [None, "0"],
        ["0", "0"],
        [None, "1"],
        [None, "1"],
    ]
    found = read(ods(rows, {(1, 0): 3, (4, 0): 3}))
    assert found.evaluation.models[0].mcc == pytest.approx(-1 / 3)


@pytest.mark.parametrize("names", ["α β", "ç é", "✓ ✗", "≥50 <50", "是 否"])
def test_utf_8_is_never_taken_for_a_code_page(names):
    first, second = names.split()
    rows = [["truth", "pred"], *[[first, first], [second, second], [first, second]] * 9]
    assert_reads_back(delimited(rows), rows, positive=first)


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-16", "utf-16-be"])
def test_the_encoding_may_show_only_far_into_the_file(encoding):
    rows = [["truth", "pred"], *[["cat", "cat"], ["dog", "cat"]] * 80_000, *[["ねこ", "ねこ"]] * 9]
    mark = b"\xfe\xff" if encoding == "utf-16-be" else b""
    assert_reads_back(mark + delimited(rows, encoding), rows)


@pytest.mark.parametrize("seed", range(12))
def test_json_lines_read_alike_by_the_fast_way_and_the_slow(seed, monkeypatch):
    monkeypatch.setattr(json_records, "_BATCH_BYTES", 500)
    rng = random.Random(seed)
    no, yes = rng.choice([(False, True), (0, 1.0), ("ham", "spam"), ([0], [1])])
    cases = [(rng.random() < 0.4, rng.random() ** 9) for _ in range(90)]
    lines = []
    for is_positive, score in cases:
        unused = rng.choices([0, {"a": None}, float("nan")], [9, 9, 1])[0]
        record = {"^.*$": {"gold": yes if is_positive else no}, "p": score, "loss": unused}
        lines += [json.dumps(record)] + [""] * (rng.random() < 0.03)
    options = {"truth": "^.*$.gold", "predicted": "p", "threshold": "0.01"}
    found = read("\n".join(lines).encode(), **options)
    truth, scores = np.array(cases).T
    assert found.evaluation.models[0].mcc == pytest.approx(matthews_corrcoef(truth, scores >= 0.01))
    assert found.account.used == len(cases)

    lines[70] = lines[70][:-1] or "{"
    with pytest.raises(Problem) as refused:
        read("\n".join(lines).encode(), **options)
    assert (refused.value.code, refused.value.details["line"]) == ("bad_json", "71")
