"""What every format is opened as."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

import numpy as np
import polars as pl

from ....problem import Problem, listed
from ....stats.ranking import Integers, Mask
from ....text.headings import plain_words
from ....text.labels import clean_name, text_key
from ....text.patterns import TOGETHER

RAGGED, SPAN = "ragged", "span"
"""Beside its cells, a row says whether they would shift, and how many lines it takes."""
REGULAR = (pl.lit(False).alias(RAGGED), pl.lit(1, pl.UInt32).alias(SPAN))
SAMPLE_ROWS = 400
SAMPLE_CELL = 200
"""Characters of a cell that the sample keeps."""
SAMPLE_LIST = 25_000
"""The same for a cell that holds a list."""
CUT_SHORT = re.compile("… [0-9a-f]{16}$")
"""How a long text ends, in a workbook that repeats such texts too often to hold them whole."""
_BATCH_CELLS = 2**20
_BATCH_CHARACTERS = 2**23

Row = tuple[Sequence[str], bool, int, int]
"""Its wanted cells, whether it is ragged, its lines, and its length."""


class Table:
    has_header = True
    counts_lines = True
    """False where there are no lines, and rows are numbered instead."""
    header_line: int | None = None
    preamble = 0
    """Lines before the first row."""
    lines: int
    """Counted apart from the rows, so that none can go missing unseen."""
    ragged_fault = "extra_cells"
    """What is wrong with a ragged row, as the code of a Problem."""
    lists: Mapping[str, list[str]] = MappingProxyType({})
    """The sample of each column that seems to hold lists, cut less short."""
    point_is_decimal = True
    """False where 1.250 could be a thousand and more."""

    def __init__(self, headings: Sequence[str], sample: Sequence[Sequence[str]]) -> None:
        """`sample` has rows from all over the file, as many cells to a row as headings."""
        cells = [[row[at][:SAMPLE_CELL] for row in sample] for at in range(len(headings))]
        self.places = _named(headings, cells)
        self.sample = {name: cells[at] for name, at in self.places.items()}
        self.lists = {
            name: [row[at][:SAMPLE_LIST] for row in sample]
            for name, at in self.places.items()
            if "[" in next(filter(None, cells[at]), "")[:8]
        }

    def take_lines_from(self, other: Table) -> None:
        """For a table that is made of another."""
        self.header_line, self.preamble, self.lines = other.header_line, other.preamble, other.lines
        self.has_header, self.counts_lines = other.has_header, other.counts_lines
        self.ragged_fault, self.point_is_decimal = other.ragged_fault, other.point_is_decimal

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        """All rows in order: the text at each place, under its number, with RAGGED and SPAN."""
        raise NotImplementedError

    @property
    def fewest_rows(self) -> int:
        """What is known before reading, so that too many can be refused at once."""
        return self.lines - self.preamble

    def find_each(self, name: str, asked_by: str) -> list[str]:
        return [self.find(part, asked_by) for part in self.parts(name)]

    def text(self, name: str) -> pl.Expr:
        parts = [pl.col(str(self.places[part])) for part in self.parts(name)]
        return (
            parts[0] if len(parts) == 1 else pl.concat_str(parts, separator=" ", ignore_nulls=True)
        )

    def combination(self, name: str) -> pl.Expr:
        """Like `text`, but of several columns it shows which value is whose, blanks too."""
        parts = [*map(self.text, self.parts(name))]
        if len(parts) == 1:
            return parts[0]
        return pl.concat_str([x.str.strip_chars().fill_null("–") for x in parts], separator=" / ")

    def parts(self, name: str) -> list[str]:
        """A name such as "model + prompt" or "model+prompt" stands for both columns together."""
        if any(text_key(known) == text_key(name) for known in self.places if "+" in name):
            return [name]
        return name.split(TOGETHER if TOGETHER in name else "+")

    def batches(self, names: Iterable[str], wanted: Sequence[pl.Expr]) -> Iterator[pl.DataFrame]:
        """`wanted` are made of the `text` of `names`, and are worked out on every core."""
        places = sorted({self.places[part] for name in names for part in self.parts(name)})
        size = max(1024, _BATCH_CELLS // max(2, len(places)))
        try:
            for frame in self.frames(places):
                yield from frame.select(wanted).collect_batches(chunk_size=size)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise Problem("unreadable", "file") from error

    def whole(self, names: Iterable[str], wanted: pl.Expr) -> pl.Series:
        parts = [batch.to_series() for batch in self.batches(names, [wanted])]
        if not parts:
            raise Problem("no_rows", "file")
        return pl.concat(parts)

    def id_text(self, name: str) -> pl.Expr:
        """Empty for a blank. A spreadsheet or a gap in the column makes 7.0 of 7."""
        return self.text(name).str.strip_chars().str.strip_suffix(".0").fill_null("")

    @cached_property
    def hashed(self) -> dict[str, pl.Series]:
        """The columns that `hashes` has read, or that another pass has read for it."""
        return {}

    def keep_hashes(self, name: str, found: pl.Series) -> None:
        is_blank = found == pl.Series([""]).hash()[0]
        self.hashed[name] = found.set(is_blank, None) if is_blank.any() else found

    def hashes(self, *names: str) -> list[pl.Series]:
        """Whole columns of ids, equal where their texts are, and null where they are blank.

        64 bits tell them apart: even among 20 million, only 1 file in 90,000 has two alike.
        """
        if missing := [name for name in dict.fromkeys(names) if name not in self.hashed]:
            wanted = [self.id_text(name).hash().alias(str(k)) for k, name in enumerate(missing)]
            if not (batches := [*self.batches(missing, wanted)]):
                raise Problem("no_rows", "file")
            for name, found in zip(missing, pl.concat(batches), strict=True):
                self.keep_hashes(name, found)
        return [self.hashed[name] for name in names]

    @cached_property
    def blank_rows(self) -> Mask:
        filled = (self.text(name).str.strip_chars() != "" for name in self.places)
        return ~self.whole(self.places, pl.any_horizontal(filled).fill_null(False)).to_numpy()

    def cells_of(self, rows: Integers) -> dict[str, list[str]]:
        """Some rows in the form of the sample, by their numbers from 0 in rising order."""
        texts = [
            self.text(x).str.head(SAMPLE_CELL).fill_null("").alias(str(at))
            for x, at in self.places.items()
        ]
        parts, start = [], 0
        for batch in self.batches(self.places, texts):
            parts.append(batch[rows[(rows >= start) & (rows < start + batch.height)] - start])
            start += batch.height
            if start > rows.max(initial=0):
                break
        return dict(zip(self.places, (x.to_list() for x in pl.concat(parts)), strict=True))

    def is_of_the_truth(self, name: str) -> bool:
        """Whether a column, or a pattern of them, comes from a second file of actual classes."""
        return False

    def unmatched_rows(self) -> Mask | None:
        """Rows for which a second file has no truth."""
        return None

    def find(self, name: str, asked_by: str) -> str:
        """A column by its name, in any case or spacing, or else by its number."""
        if name in self.places:
            return name
        matches = (
            [known for known in self.places if text_key(known) == text_key(name)]
            or [known for known in self.places if plain_words(known) == plain_words(name)]
            or [known for known, at in self.places.items() if str(at + 1) == name]
        )
        if len(matches) != 1:
            choices = listed([*self.places])
            raise Problem("no_such_column", asked_by, name=listed([name]), choices=choices)
        return matches[0]


def _named(headings: Sequence[str], cells: list[list[str]]) -> dict[str, int]:
    """A distinct name for each column that has a heading or values."""
    names = [clean_name(heading[:SAMPLE_CELL]).strip("\ufeff") for heading in headings]
    uses = Counter(map(text_key, names))
    places = {}
    for at, (name, values) in enumerate(zip(names, cells, strict=True)):
        number = str(at + 1)
        if not name and not any(values):
            continue
        if not name and not uses[number]:
            name = number
        elif not name or uses[text_key(name)] > 1:
            name = f"{name} ({number})".strip()
        places[name] = at
    return places


def frames_of(rows: Iterable[Row], places: list[int]) -> Iterator[pl.LazyFrame]:
    """For formats that are read row by row, in batches of a bounded size."""

    def frame(batch: list[Row]) -> pl.LazyFrame:
        cells, ragged, spans, _ = zip(*batch, strict=True)
        texts = zip(places, zip(*cells, strict=True), strict=True)
        return pl.LazyFrame(
            [
                *(pl.Series(str(at), column, pl.String) for at, column in texts),
                pl.Series(RAGGED, np.array(ragged)),
                pl.Series(SPAN, np.array(spans, np.uint32)),
            ]
        )

    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        characters += row[3] + 50 * len(places)
        if characters > _BATCH_CHARACTERS:
            yield frame(batch)
            batch, characters = [], 0
    if batch:
        yield frame(batch)


def count_lines(text: bytes) -> int:
    view = np.frombuffer(text, np.uint8)
    blocks = (view[start : start + 2**20] for start in range(0, view.size, 2**20))
    return sum(int(np.count_nonzero(block == 10)) for block in blocks) + (text[-1:] != b"\n")


def spread_out(text: bytes, start: int, quoted: bool = False) -> Iterator[tuple[bytes, int]]:
    """Runs of whole lines from all over a text, each with the number of rows to take from it.

    Files are often sorted by class, model or fold, so their first rows are no sample.
    """
    runs = 16
    step = max(2**11, (len(text) - start) // runs + 1)
    rows = SAMPLE_ROWS // min(runs, (len(text) - start) // step + 1)
    while start < len(text):
        end = line_end(text, start + step)
        is_inside_quotes = quoted and text.count(b'"', start, end) % 2
        for _ in range(100):
            if not is_inside_quotes or end == len(text):
                break
            line_start, end = end, line_end(text, end)
            is_inside_quotes = not text.count(b'"', line_start, end) % 2
        yield text[start : min(end, line_end(text, start + 2**17), start + 2**22)], rows
        start = end


def line_end(text: bytes, at: int) -> int:
    return text.find(b"\n", at) + 1 or len(text)
