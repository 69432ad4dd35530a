"""A result as HTML that needs no server, for Jupyter."""

import re
from base64 import b64encode
from functools import cache

from ..charts import intervals
from ..charts.datasets import by_dataset
from ..explain.datasets import DatasetsReport, StudyReport
from ..explain.report import BinaryReport, MulticlassReport, Report
from .templating import literal_colours, render, static_file


@cache
def _style() -> str:
    font = b64encode(static_file("vendor/math.woff2")).decode()
    charts = re.sub(r"(?m)^\.chart", ".mcc-result .chart", static_file("chart.css").decode())
    rules = literal_colours(charts + static_file("notebook.css").decode(), dark=False)
    return f'@font-face{{font-family:"MCC Math";src:url(data:font/woff2;base64,{font})}}{rules}'


def notebook_html(
    whole: BinaryReport | MulticlassReport | StudyReport, name: str, remarks: list[str]
) -> str:
    study = None if isinstance(whole, Report) else whole
    report = whole if isinstance(whole, Report) else whole.report_of(name)
    chart = None
    if isinstance(study, DatasetsReport):
        chart = by_dataset(study)
    elif study and len(study.reports) > 1:
        chart = intervals.of_models(study)
    return render(
        "notebook.html",
        whole.formatter.lang,
        report=report,
        study=study,
        name=name,
        remarks=remarks,
        chart=chart,
        scale=intervals.scale(report) if report else None,
        formula=report.formula() if isinstance(report, BinaryReport) else None,
        style=_style(),
    )
