"""The four counts by name: TP=50, "10 false positives", or a row of names over a row of counts."""

import re
from collections.abc import Iterator

from .grid import Grid

_TRUE = r"true|verdadeiros?|verdaderos?|vrais?|richtig"
_FALSE = r"false|falsos?|faux|falsch"
_POSITIVE, _NEGATIVE = (rf"[ _-]?{stem}(?:iti[fv]|ati[fv])?[eo]?s?" for stem in ("pos", "n[eé]g"))
_NAMES = {
    "tp": rf"tp|vp|rp|(?:{_TRUE}){_POSITIVE}|真阳性|真正例|真陽性|(?:ال)?(?:إيجابي|موجب)\w* "
    rf"(?:ال)?(?:صحيح|حقيقي)\w*",
    "fn": rf"fn|(?:{_FALSE}){_NEGATIVE}|假阴性|假负例|偽陰性|(?:ال)?(?:سلبي|سالب)\w* "
    rf"(?:ال)?(?:خاطئ|كاذب)\w*",
    "fp": rf"fp|(?:{_FALSE}){_POSITIVE}|假阳性|假正例|偽陽性|(?:ال)?(?:إيجابي|موجب)\w* "
    rf"(?:ال)?(?:خاطئ|كاذب)\w*",
    "tn": rf"tn|vn|rn|(?:{_TRUE}){_NEGATIVE}|真阴性|真负例|真陰性|(?:ال)?(?:سلبي|سالب)\w* "
    rf"(?:ال)?(?:صحيح|حقيقي)\w*",
}
_NUMBER = r"[-−]?(?:\d{1,3}(?:[,.'\u00a0\u202f]\d{3})+(?!\d)|\d+)(?:\.\d+)?%?"
# A plain space groups digits only where one count is assigned, as in VP=1 200.
_SPACED_THOUSANDS = r"(?:(?<=[:=])|(?<=[:=] ))\d{1,3}(?: \d{3})+(?![., ]?\d)"
_TOKEN = re.compile(
    "|".join(rf"(?P<{cell}>(?:{names})(?![a-zé]|[ _-]?rate))" for cell, names in _NAMES.items())
    + rf"|(?P<number>{_SPACED_THOUSANDS}|{_NUMBER})"
    + r"|(?P<word>[^\W\d_]+)",
    re.IGNORECASE,
)
# N is a name, d a number and w any other word.
_NAME_THEN_COUNT, _COUNT_THEN_NAME = r"Nd(?!d)", r"(?<!d)dN"
_NAMES_OVER_COUNTS = r"(?<!N)(N{4})w{0,3}(d{4})(?!d)"
_LONGEST = 5000


def named_counts(text: str) -> Iterator[Grid]:
    if len(text) > _LONGEST:
        return
    tokens: list[re.Match[str]] = []
    for token in _TOKEN.finditer(re.sub(r"(?<=\d) ?\([\d.,]+ ?%\)", "", text)):
        # "True positives (TP)" names one count twice.
        if not (tokens and token.lastgroup == tokens[-1].lastgroup in _NAMES):
            tokens.append(token)
    kinds = "".join({"number": "d", "word": "w"}.get(x.lastgroup or "", "N") for x in tokens)
    readings = [
        [(found.start(1) + at, found.start(2) + at) for at in range(4)]
        for found in re.finditer(_NAMES_OVER_COUNTS, kinds)
    ]
    before = [(found.start(), found.start() + 1) for found in re.finditer(_NAME_THEN_COUNT, kinds)]
    after = [(found.start() + 1, found.start()) for found in re.finditer(_COUNT_THEN_NAME, kinds)]
    is_assigned = all(re.search(r"[:=→]", _between(tokens, *pair)) for pair in before)
    readings += [before] if is_assigned and len(before) >= 4 else [before, after]
    for pairs in readings:
        for start in range(0, len(pairs), 4):
            counts = {tokens[name].lastgroup: tokens[n][0] for name, n in pairs[start : start + 4]}
            if counts.keys() == _NAMES.keys():
                yield Grid([[counts["tp"], counts["fn"]], [counts["fp"], counts["tn"]]])


def _between(tokens: list[re.Match[str]], first: int, second: int) -> str:
    return tokens[first].string[tokens[first].end() : tokens[second].start()]
