"""Small files of predictions, and ways to write them."""

import io
import zipfile

import polars as pl
import xlsxwriter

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


def zip_of_zeros(megabytes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(megabytes * 2**20))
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
