"""Metrics as CSV."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, MulticlassReport, Report
from ..stats.estimate import Estimate
from ..stats.interval import Interval

COLUMNS = (
    *("measure", "summary", "estimate", "conf_low", "conf_high"),
    *("fraction", "conf_type", "notes"),
)
SheetRow = list[object]


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, also after a ; in some locales."""
    if not isinstance(cell, str):
        return cell
    parts = cell.split(";")
    return ";".join("'" + x if x.lstrip()[:1] in tuple("=+-@") else x for x in parts)


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_text, row) for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # without the mark, Excel misreads UTF-8


def _row(
    name: str,
    value: Decimal | None,
    interval: Interval | None,
    fraction: str,
    notes: str,
    formatter: Formatter,
) -> SheetRow:
    summary = formatter.with_span(value, interval)
    limits = [interval.low, interval.high] if interval else [None, None]
    kind = f"{interval.method} {interval.level * 100:g}%" if interval else ""
    return [name, summary, None if value is None else float(value), *limits, fraction, kind, notes]


def _mcc_row(result: Estimate, notes: Iterable[str | None], formatter: Formatter) -> SheetRow:
    said = " ".join(filter(None, notes))
    return _row("mcc", result.mcc.exact, result.interval, "", said, formatter)


def metrics_csv(report: Report) -> str:
    formatter, say = report.formatter, report.formatter.lang.say
    notes = [report.undefined_reason, report.missing_interval, *report.conditions()]
    rows = [_mcc_row(report.estimate, notes, formatter)]
    if isinstance(report, BinaryReport):
        for metric in (*report.main_metrics(), *report.other_metrics()):
            found = metric.measurement
            fraction = "{}/{}".format(*found.ratio).replace("-", "−")
            fraction = fraction if report.has_whole_cells else ""
            rows.append(
                _row(
                    found.key, found.exact, found.interval, fraction, metric.reason or "", formatter
                )
            )
    elif isinstance(report, MulticlassReport):
        rows += [
            _row(x.key, x.exact, x.interval, "", "", formatter)
            for x in report.result.overall.values()
        ]
        for one in report.classes:
            note = say("The positive class is “{positive}”.", positive=one.label)
            rows.append(["mcc_against_rest", *_mcc_row(one.result.estimate, [note], formatter)[1:]])
            rows += [
                _row(x.key, x.exact, x.interval, "", note, formatter) for x in one.measurements
            ]
    return write_csv([COLUMNS, *rows])


def matrix_csv(report: MulticlassReport) -> str:
    """In a form that can be pasted back."""
    body = (
        [label, *map(report.amount, row)]
        for label, row in zip(report.labels, report.matrix.rows(), strict=True)
    )
    return write_csv([["actual/predicted", *report.labels], *body])
