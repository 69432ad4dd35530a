"""A report as one HTML file, or as a zip that also has each table and figure as a file."""

import json
from dataclasses import replace
from functools import cache

from ...charts.canvas import Chart
from ...explain.language import Language
from ..archives import zipped
from ..templating import literal_colours, render, standalone_svg, static_file
from .contents import Paper


@cache
def _style() -> str:
    sheets = (static_file(name).decode() for name in ("chart.css", "report.css"))
    return literal_colours("".join(sheets), dark=False)


def as_html(paper: Paper) -> str:
    return render("report.html", paper.formatter.lang, paper=paper, style=_style())


def figure_svg(chart: Chart, lang: Language) -> str:
    """For a paper, which leaves the title to the caption."""
    return standalone_svg(replace(chart, title=""), lang, "light")


def as_zip(paper: Paper) -> bytes:
    lang = paper.formatter.lang
    files = {
        "report.html": as_html(paper),
        "result.json": json.dumps(paper.figures_unrounded, ensure_ascii=False, indent=2) + "\n",
    }
    for name, table in paper.tables.items():
        writers = {"tex": table.latex, "md": table.markdown, "csv": table.csv}
        files |= {f"tables/{name}.{kind}": write() for kind, write in writers.items()}
    files |= {f"tables/{k}.csv": x for part in paper.sections for k, x in part.too_large.items()}
    files |= {f"figures/{name}.svg": figure_svg(x.chart, lang) for name, x in paper.figures.items()}
    return zipped(files)


WRITERS = {".html": lambda paper: as_html(paper).encode(), ".zip": as_zip}
