"""Files that are too large, or are not tables at all."""

import io
import re

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from mcc_calculator.reading.files import reader
from tests.client import Client, refusal
from tests.files import (
    CLEAN,
    FORMS,
    ROWS,
    table,
    workbook,
    zip_of_zeros,
)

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


def test_a_far_off_cell_in_another_sheet_or_with_only_a_format_does_no_harm(client):
    far = {1_048_575: [None] * 16_000 + [1]}
    assert client.upload(workbook(Junk=ROWS | far, Data=ROWS), sheet="Data").status_code == 200
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in ROWS.items():
            sheet.write_row(number, 0, row)
        sheet.write_blank(1_048_575, 16_000, None, book.add_format({"bold": True}))
    assert client.upload(file.getvalue()).status_code == 200


@pytest.mark.parametrize("is_filled", [False, True])
def test_an_ods_sheet_is_as_large_as_its_last_value(client, is_filled):
    def row(*values, gap=0, repeated=1):
        made = TableRow(numberrowsrepeated=repeated)
        for cell in [TableCell(numbercolumnsrepeated=gap)] if gap else []:
            made.addElement(cell)
        for value in values:
            made.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=str(value)))
        return made

    book, sheet, file = OpenDocumentSpreadsheet(), Table(name="Data"), io.BytesIO()
    last = row(*[1] * is_filled, gap=1000)
    for made in (*(row(*x) for x in ROWS.values()), row(gap=1024, repeated=60_000), last):
        sheet.addElement(made)
    book.spreadsheet.addElement(sheet)
    book.write(file)
    reply = client.upload(file.getvalue())
    assert refusal(reply)[1] == "workbook_too_large" if is_filled else reply.status_code == 200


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
        shown = re.sub(r'name="findings" value="[^"]*"', "", reply.text)  # base64 may spell it
        assert "NaN" not in shown
        assert " nan" not in shown


@given(st.sampled_from([b"", b"PAR1", b"\xff\xfe", b"a,b\n"]), st.binary(max_size=60))
def test_any_bytes_get_a_result_or_a_refusal(client, start, rest):
    assert client.upload(start + rest, truth="1", predicted="2").status_code in (200, 422)


def test_running_out_of_memory_is_a_clear_refusal(client, monkeypatch):
    monkeypatch.setattr(reader, "study", lambda *_, **__: bytearray(2**62))
    reply = client.upload(CLEAN)
    assert (reply.status_code, reply.json()["detail"][0]["type"]) == (503, "out_of_memory")
