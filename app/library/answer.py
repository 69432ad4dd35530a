"""What every result of the library can do: print, link, and become tables, figures and a report."""

import os
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..explain.formatter import Formatter
from ..exports import addresses, plain_text
from ..exports.paper_table import PaperTable
from ..exports.payloads import Json
from .figures import Figure, path_with_suffix

if TYPE_CHECKING:
    from ..exports.paper.contents import Paper


class Answer:
    def __init__(
        self,
        formatter: Formatter,
        payload: Callable[[], Json],
        address: Callable[[], addresses.Address | None],
    ) -> None:
        self._formatter, self._payload, self._address = formatter, payload, address

    def __str__(self) -> str:
        """The report, in characters that standard output can print."""
        return plain_text.printable(repr(self), getattr(sys.stdout, "encoding", None) or "utf-8")

    def to_dict(self) -> dict[str, Any]:
        """The reply that the JSON API gives for the same input."""
        return self._payload()

    def link(self, site: str | None = None) -> str | None:
        """The address of this result on the site.

        Parameters
        ----------
        site : str, optional
            Where the site is served. Default: ``MCC_PUBLIC_URL``, else ``http://127.0.0.1:8000``.

        Returns
        -------
        str or None
            None for what no link can carry: weights, clusters, runs, data sets or over 20 classes.
        """
        address = self._address()
        return address and addresses.on_site(address, self._formatter, site)

    def _build_paper(self) -> Paper:
        raise NotImplementedError

    @cached_property
    def _paper(self) -> Paper:
        return self._build_paper()

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The report's figures by name, such as ``"forest"``, ``"roc"`` and ``"matrix"``."""
        from ..exports.paper.writing import figure_svg  # Jinja is slow to load

        lang, each = self._formatter.lang, self._paper.figures.items()
        return {name: Figure(figure_svg(x.chart, lang), x.caption) for name, x in each}

    @property
    def _main_table(self) -> PaperTable:
        return self._paper.tables.get("results") or self._paper.tables["reported"]

    def to_latex(self) -> str:
        """The results table. Its first lines name the engine and preamble that it needs."""
        return self._main_table.latex()

    def to_markdown(self) -> str:
        """The results table."""
        return self._main_table.markdown()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes the report.

        Parameters
        ----------
        path : str or path
            Ending in ``.html`` for one file that opens offline, or in ``.zip`` to add every table
            and figure as a file of its own.
        """
        from ..exports.paper.writing import WRITERS  # Jinja is slow to load

        target, suffix = path_with_suffix(path, WRITERS)
        target.write_bytes(WRITERS[suffix](self._paper))
        return target
