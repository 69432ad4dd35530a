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


def _unseen(signs: str) -> str:
    return f'<mpadded width="0"><mphantom><mtext>{signs}</mtext></mphantom></mpadded>'


_SPELT_OUT = {
    "<mfrac><mrow>": f"<mfrac><mrow>{_unseen('(')}",
    "</mrow><mrow>": f"{_unseen(') / (')}</mrow><mrow>",
    "</mrow></mfrac>": f"{_unseen(')')}</mrow></mfrac>",
    "<msqrt>": f"<msqrt>{_unseen('√(')}",
    "</msqrt>": f"{_unseen(')')}</msqrt>",
    "<mn>2</mn></msup>": f"<mrow>{_unseen('^')}<mn>2</mn></mrow></msup>",
}
"""An untrusted notebook keeps only a formula's text, which must have the signs that are drawn."""


def _true_as_text(markup: str) -> str:
    return re.sub("|".join(_SPELT_OUT), lambda found: _SPELT_OUT[found[0]], markup)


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
    markup = render(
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
    return _true_as_text(markup)
