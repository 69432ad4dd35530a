"""A result's address on the site. A link is the only way in which a result is saved."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..analysis.results import BinaryResult
from ..explain.formatter import Formatter
from ..explain.numbers import as_decimal
from ..explain.report import BinaryReport, MulticlassReport
from ..stats.comparison import MccComparison
from ..stats.counts import CELLS, Counts
from ..stats.estimate import DEFAULTS
from ..text.labels import MAX_NAME_LENGTH
from ..text.numbers import DEFAULT_DIGITS, write_decimal

if TYPE_CHECKING:
    from ..options.reconstruction import ReportedFigures

Params = Mapping[str, str | list[str] | None]
Address = tuple[str, Params]
MAX_GRID = 20
"""The most classes that a link holds."""
SEPARATE = tuple(f"{model}_{cell}" for model in "ab" for cell in CELLS)
PAIRED = tuple(f"{side}_{right}" for side in ("pos", "neg") for right in ("both", "a", "b", "none"))


def _quoted(text: str) -> str:
    return text if text.isascii() and text.isalnum() else quote(text, safe=",", errors="replace")


def with_query(path: str, params: Params) -> str:
    """A parameter set to None is left out."""
    pairs = [
        f"{name}={_quoted(text)}"
        for name, value in params.items()
        if value is not None
        for text in ([value] if isinstance(value, str) else value)
    ]
    return f"{path}?{'&'.join(pairs)}" if pairs else path


def on_site(address: Address, formatter: Formatter, site: str | None) -> str:
    root = site or os.environ.get("MCC_PUBLIC_URL") or "http://127.0.0.1:8000"
    lang = None if formatter.lang.tag == "en" else formatter.lang.tag
    return with_query(root.rstrip("/") + address[0], {**address[1], "lang": lang})


def count_params(counts: Counts) -> dict[str, str]:
    return {cell: str(count) for cell, count in counts.cells.items()}


def matrix_param(rows: list[list[int]]) -> str:
    return "_".join("-".join(map(str, row)) for row in rows)


def _unless_usual(value: object, usual: object) -> str | None:
    return None if value == usual else str(value)


def of_counts(result: BinaryResult, formatter: Formatter) -> Address | None:
    """None with weights or clusters: the calculator's interval would ignore them."""
    if result.sampling:
        return None
    options = {
        x: _unless_usual(value, getattr(DEFAULTS, x)) for x, value in asdict(result.options).items()
    }
    return "/", {
        **count_params(result.counts),
        "positive": formatter.positive or None,
        "negative": formatter.negative or None,
        **options,
        "tuned": "1" if result.tuned else None,
        "digits": _unless_usual(formatter.digits, DEFAULT_DIGITS),
    }


def of_report(report: BinaryReport | MulticlassReport) -> Address | None:
    if isinstance(report, BinaryReport):
        address = of_counts(report.result, report.formatter)
        if not address or not report.threshold:
            return address
        threshold, lower = report.threshold
        rule = {
            "threshold": write_decimal(as_decimal(threshold)),
            "direction": "lower" if lower else None,
        }
        return address[0], {**address[1], **rule}
    if report.sampling or report.matrix.size > MAX_GRID:
        return None
    return "/multiclass", {
        "matrix": matrix_param(report.matrix.rows()),
        "label": report.labels,
        "level": _unless_usual(report.level, DEFAULTS.level),
        "digits": _unless_usual(report.formatter.digits, DEFAULT_DIGITS),
    }


def of_comparison(
    found: MccComparison, names: tuple[str, str], level: float, tuned: bool
) -> Address | None:
    if not found.counts:
        return None
    separate = (counts.cells[cell] for counts in found.counts for cell in CELLS)
    cells = (
        zip(PAIRED, found.paired, strict=True)
        if found.paired
        else zip(SEPARATE, separate, strict=True)
    )
    return "/compare", {
        "design": "paired" if found.paired else None,
        **{name: str(count) for name, count in cells},
        "a": names[0][:MAX_NAME_LENGTH],
        "b": names[1][:MAX_NAME_LENGTH],
        "level": _unless_usual(level, DEFAULTS.level),
        "tuned": "1" if tuned else None,
    }


def of_figures(asked: ReportedFigures) -> Address:
    from ..options.reconstruction import SIZES  # slow to load

    sizes = {name: _unless_usual(getattr(asked, name), None) for name in SIZES}
    return "/reconstruct", sizes | {key: str(value) for key, value in asked.printed().items()}
