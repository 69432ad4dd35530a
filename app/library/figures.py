"""A result's figures, to show in a notebook or to save."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

_PNG_SCALE = 4


def path_with_suffix(path: str | os.PathLike[str], suffixes: Collection[str]) -> tuple[Path, str]:
    target = Path(path).expanduser()
    if (suffix := target.suffix.lower()) not in suffixes:
        raise ValueError(f"The name {target.name!r} must end in {' or '.join(suffixes)}.")
    return target, suffix


@dataclass(frozen=True, slots=True)
class Figure:
    """A chart for a paper. It names its model, and leaves the title to its `caption`."""

    svg: str = field(repr=False)
    caption: str

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes it as ``.svg``, or with the extra ``figures`` as ``.pdf`` or ``.png``."""
        target, suffix = path_with_suffix(path, (".svg", ".pdf", ".png"))
        target.write_bytes(self.svg.encode() if suffix == ".svg" else self._converted(suffix))
        return target

    def _converted(self, suffix: str) -> bytes:
        try:
            import vl_convert
        except ImportError as error:
            error.add_note("PDF and PNG need the extra “figures”: pip install vl-convert-python")
            raise
        if suffix == ".pdf":
            return vl_convert.svg_to_pdf(self.svg)
        return vl_convert.svg_to_png(self.svg, scale=_PNG_SCALE)

    def _repr_svg_(self) -> str:
        return self.svg
