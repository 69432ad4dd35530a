"""Users' text, made to stay text in HTML, LaTeX and Markdown."""

import html
import re
import unicodedata
from collections.abc import Callable

_LATEX = {c: "\\" + c for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\u202f": r"\,",
}
_MATHS = {
    "−": r"-",
    "≈": r"\approx",
    "≥": r"\geq",
    "≤": r"\leq",
    "≠": r"\neq",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "√": r"\surd",
    "✓": r"\surd",
    "✔": r"\surd",
    "✗": r"\times",
    "✘": r"\times",
    "∅": r"\emptyset",
    "∈": r"\in",
    "′": r"'",
    "∆": r"\Delta",
    "⩾": r"\geq",
    "⩽": r"\leq",
    "≧": r"\geq",
    "≦": r"\leq",
    "ς": r"\varsigma",
    "ο": r"o",
}
_INNERMOST = re.compile("([\u2066-\u2068])([^\u2066-\u2069]*)\u2069")
_GREEK_CAPITALS = "ΓΔΘΛΞΠΣΥΦΨΩ"
_GREEK_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))


def _in_latex(character: str) -> str:
    """pdfLaTeX knows Latin letters. Other scripts are kept, for XeLaTeX or LuaLaTeX."""
    if "\u2066" <= character <= "\u2069":
        return character
    if character in _LATEX:
        return _LATEX[character]
    if character in _MATHS:
        return f"${_MATHS[character]}$"
    if "α" <= character <= "ω" or character in _GREEK_CAPITALS:
        name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.title() if character.isupper() else name}$"
    if character < "ƀ" or character in "‘’“”„–—…":
        return character
    plain = unicodedata.normalize("NFKC", _GREEK_AS_LATIN.get(character, character))
    if plain != character and plain.isascii():  # such as Ⅱ and subscripts
        return escape_latex(plain)
    is_symbol = unicodedata.category(character)[0] == "S"
    return f"{{[}}{unicodedata.name(character, '?').lower()}{{]}}" if is_symbol else character


def _with_directions(text: str, wrap: Callable[[str, str], str]) -> str:
    """Word and LaTeX know no isolating marks, so `wrap` gets each stretch and its direction."""

    def wrapped(found: re.Match[str]) -> str:
        kinds = (unicodedata.bidirectional(x) for x in found[2])
        is_rtl = found[1] == "\u2067" or (found[1] == "\u2068" and {"R", "AL"} & {*kinds})
        return wrap(found[2], "rtl" if is_rtl else "ltr")

    while (inner := _INNERMOST.sub(wrapped, text)) != text:
        text = inner
    return re.sub("[\u2066-\u2069]", "", text)


def escape_html(text: str) -> str:
    return _with_directions(html.escape(text), lambda x, way: f'<span dir="{way}">{x}</span>')


def _left_to_right(latex: str) -> str:
    """babel would take a leading +1 for part of its own arithmetic, and print nothing."""
    return r"\babelsublr{" + "{}" * latex.startswith(tuple("+-*/")) + latex + "}"


def escape_latex(text: str) -> str:
    escaped = "".join(map(_in_latex, text))
    return _with_directions(escaped, lambda x, way: x if way == "rtl" else _left_to_right(x))


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~$&!@]|:(?=//)|(?<=www)\.)", r"\\\1", text)
