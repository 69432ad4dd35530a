"""Takes off what consoles, notebooks and Markdown put around a tool's output."""

import re
import textwrap
from itertools import pairwise

_PROMPT_LINE = re.compile(r" *(>>> |In ?\[\d+\]:|>> |> |julia> |\. [a-z]|```|~~~)")
_OUTPUT_MARK = re.compile(r"^ *(?:#>|##?(?= |$)|Out ?\[\d+\]:)", re.MULTILINE)
_EMPHASIS = re.compile(
    r"\*\*|(?<![^\s|])(?:__|[*`])(?=\w)|(?<=[\w)])(?:__|[*`])(?![^\s|:])|</?(?:b|strong|em|i)>"
)


def without_console_marks(text: str) -> str:
    lines = text.replace("\ufeff", "").splitlines()
    filled = [line for line in lines if line.strip()]
    for mark in "#>":  # every line a comment, or quoted as in an email
        if all(line.lstrip().startswith(mark) for line in filled):
            lines = [line.lstrip().lstrip("#>") for line in lines]
    shown = "\n".join("" if _is_only_a_prompt(line) else line for line in lines)
    plain = _EMPHASIS.sub("", _OUTPUT_MARK.sub("", shown)).replace("<br>", " ")
    return plain if "\t" in plain else textwrap.dedent(plain.replace("\xa0\xa0", "  "))


def _is_only_a_prompt(line: str) -> bool:
    """One that names the four counts tells their order."""
    return bool(_PROMPT_LINE.match(line)) and not re.search(r"(?i)\btp\b", line)


def single_spaced(lines: list[str]) -> list[str]:
    """Copying from a page or a PDF can put a blank line after every line."""
    has_no_neighbours = not any(a.strip() and b.strip() for a, b in pairwise(lines))
    return [line for line in lines if line.strip()] if has_no_neighbours else lines
