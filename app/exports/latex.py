"""The engine and preamble that a piece of LaTeX needs, going by the scripts in it."""

import unicodedata

from ..explain.language import Language

_SCRIPTS = {
    "arabic": (("ARABIC",), "Amiri"),
    "japanese": (("HIRAGANA", "KATAKANA"), "Noto Serif CJK JP"),
    "chinese": (("CJK", "IDEOGRAPHIC", "FULLWIDTH"), "Noto Serif CJK SC"),
    "korean": (("HANGUL",), "Noto Serif CJK KR"),
    "russian": (("CYRILLIC",), "DejaVu Serif"),
}
"""By babel's name for a language: how its letters' Unicode names start, and a free font."""
_MAIN_LANGUAGES = {"ar": "arabic", "ja": "japanese", "zh-Hans": "chinese"}
_IN_T1 = "‘’“”„–—…"


def _selection_of(font: str) -> str:
    """HarfBuzz loads a large font many times faster, but stops at some Arabic tables."""
    return f"[Renderer=HarfBuzz]{{{font}}}" if "CJK" in font else f"{{{font}}}"


def _with_fonts(letters: set[str], lang: Language) -> list[str]:
    main, names = _MAIN_LANGUAGES.get(lang.code), [unicodedata.name(x, "") for x in letters]
    used = [
        x for x, (starts, _) in _SCRIPTS.items() if any(name.startswith(starts) for name in names)
    ]
    if "japanese" in (*used, main):  # its font has the Chinese characters too
        used = [name for name in used if name != "chinese"]
    lines = [
        r"\usepackage[bidi=basic, layout=tabular]{babel}",
        rf"\babelprovide[import, main]{{{main or 'english'}}}",
    ]
    font = _SCRIPTS[main][1] if main else "Latin Modern Roman"
    lines.append(rf"\babelfont{{rm}}{_selection_of(font)}")
    for name in (name for name in used if name != main):
        lines.append(rf"\babelprovide[import, onchar=ids fonts]{{{name}}}")
        lines.append(rf"\babelfont[{name}]{{rm}}{_selection_of(_SCRIPTS[name][1])}")
    return lines


def with_preamble(body: str, packages: str, lang: Language) -> str:
    """As comments, so that the piece can be put into any document."""
    letters = {x for x in body if x >= "ƀ" and x not in _IN_T1}
    engine, lines = "pdflatex", [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    if letters or lang.code in _MAIN_LANGUAGES:
        engine, lines = "lualatex", _with_fonts(letters, lang)
    head = [f"!TEX program = {engine}", rf"\usepackage{{{packages}}}", *lines]
    return "".join(f"% {line}\n" for line in head) + body
