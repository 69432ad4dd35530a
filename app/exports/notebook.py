"""A result as HTML that needs no server, for Jupyter."""

import re
from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING

from ..charts import intervals
from ..explain.report import BinaryReport, MulticlassReport
from .templating import literal_colours, render, static_file

if TYPE_CHECKING:
    from ..explain.evaluation import EvaluationReport


@cache
def _style() -> str:
    font = b64encode(static_file("vendor/math.woff2")).decode()
    charts = re.sub(r"(?m)^\.chart", ".mcc-result .chart", static_file("chart.css").decode())
    rules = literal_colours(charts + static_file("notebook.css").decode(), dark=False)
    return f'@font-face{{font-family:"MCC Math";src:url(data:font/woff2;base64,{font})}}{rules}'


def notebook_html(
    report: BinaryReport | MulticlassReport,
    evaluation_report: "EvaluationReport | None",
    name: str,
    remarks: list[str],
) -> str:
    forest = None
    if evaluation_report and len(evaluation_report.reports) > 1:
        rows = [
            (x.name, evaluation_report.reports[x.name].estimate)
            for x in evaluation_report.evaluation.ranked
        ]
        forest = intervals.forest(
            rows, evaluation_report.formatter, evaluation_report.evaluation.level
        )
    return render(
        "notebook.html",
        report.formatter.lang,
        report=report,
        evaluation_report=evaluation_report,
        name=name,
        remarks=remarks,
        forest=forest,
        scale=intervals.scale(report),
        formula=report.formula() if isinstance(report, BinaryReport) else None,
        style=_style(),
    )
