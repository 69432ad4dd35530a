"""A table for a paper, as LaTeX, Markdown, CSV and rich text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..explain.language import Language
from .escaping import escape_html, escape_latex, escape_markdown
from .latex import with_preamble
from .spreadsheet import write_csv

_RULE = "1px solid #000"


@dataclass(frozen=True, slots=True)
class PaperTable:
    caption: str
    headings: list[str]
    rows: list[list[str]]
    lang: Language

    @classmethod
    def of_records(
        cls, caption: list[str], records: Sequence[Mapping[str, str]], lang: Language
    ) -> PaperTable:
        """A column that only some rows have keeps its place among the others."""
        headings: list[str] = []
        for record in records:
            place = 0
            for name in record:
                if name not in headings:
                    headings.insert(place, name)
                place = headings.index(name) + 1
        rows = [[record.get(name, "–") for name in headings] for record in records]
        return cls(" ".join(caption), headings, rows, lang)

    def led_by(self, sentences: list[str]) -> PaperTable:
        return replace(self, caption=" ".join([*sentences, self.caption]))

    def latex(self) -> str:
        def line(cells: list[str]) -> str:
            return " & ".join(map(escape_latex, cells)) + r" \\"

        body = "\n".join(
            [
                r"\begin{table}",
                r"\centering",
                rf"\caption{{{escape_latex(self.caption)}}}",
                r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.85\textheight}",
                rf"\begin{{tabular}}{{l{'r' * (len(self.headings) - 1)}}}",
                *(r"\toprule", line(self.headings), r"\midrule", *map(line, self.rows)),
                *(r"\bottomrule", r"\end{tabular}", r"\end{adjustbox}", "\\end{table}\n"),
            ]
        )
        return with_preamble(body, "booktabs, adjustbox", self.lang)

    def markdown(self) -> str:
        def line(cells: list[str]) -> str:
            return f"| {' | '.join(map(escape_markdown, cells))} |"

        rule = "|---|" + "--:|" * (len(self.headings) - 1)
        table = "\n".join([line(self.headings), rule, *map(line, self.rows)])
        return f"{table}\n\n{escape_markdown(self.caption)}\n"

    def csv(self) -> str:
        return write_csv([self.headings, *self.rows, [], [self.caption]])

    def html(self) -> str:
        """With its rules written on the cells, which is all that Word keeps."""
        direction = self.lang.direction
        start, end = ("right", "left") if direction == "rtl" else ("left", "right")

        def line(cells: list[str], tag: str, borders: str) -> str:
            styles = (
                f"text-align:{end if at else start};padding:2pt 6pt;{borders}"
                for at in range(len(cells))
            )
            written = (
                f'<{tag} dir="{direction}" style="{x}">{escape_html(cell)}</{tag}>'
                for cell, x in zip(cells, styles, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        *upper, last = self.rows
        lines = [
            line(self.headings, "th", f"border-top:{_RULE};border-bottom:{_RULE}"),
            *(line(row, "td", "") for row in upper),
            line(last, "td", f"border-bottom:{_RULE}"),
        ]
        table = (
            f'<table dir="{direction}" style="border-collapse:collapse">{"".join(lines)}</table>'
        )
        caption = f'<p dir="{direction}">{escape_html(self.caption)}</p>'
        return f'<!doctype html><meta charset="utf-8">{table}{caption}\n'

    def _repr_html_(self) -> str:
        return self.html()

    def files(self, name: str) -> dict[str, Callable[[], str]]:
        writers = {"html": self.html, "tex": self.latex, "md": self.markdown, "csv": self.csv}
        return {f"{name}.{extension}": write for extension, write in writers.items()}
