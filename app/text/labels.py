"""When two labels are the same class, and the words that classes conventionally use."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Set
from decimal import Decimal

from ..stats.coefficient import EXACT

MAX_NAME_LENGTH = 60
_PLAIN_NUMBER = re.compile("0|[1-9][0-9]{0,8}")
_NUMERIC = re.compile(r"[+-]?(\d{1,40}[.,]?\d{0,40}|[.,]\d{1,40})(e[+-]?\d{1,3})?%?")
# As chat models, transformers, fastText, torch, NumPy and Python print one label.
_WRAPPERS = re.compile(
    r"\*\*([^*]+)\*\*|`([^`]+)`|label_(\d+)|__label__(\S+)|\(([a-z])\)|b'(.*)'|\[+ ?([^\[\], "
    r"]+|'[^']*'|\"[^\"]*\") ?\]+"
    r"|(?:tensor|array|np\.\w+)\(([^,]*)(?:, (?:device|dtype)=.*)?\)"
)
# Such as set() and np.str_('a').
_SET_WRAPPERS = re.compile(r"(?:^set|^frozenset|\bnp\.\w+)\(('[^']*'|\"[^\"]*\"|[^()]*)\)")
_QUOTED = re.compile(r"'((?:[^'\\]|\\.)*+)'|\"((?:[^\"\\]|\\.)*+)\"")
NO_VALUE = re.compile(r"[-–—.?:_*]+|#.*[!?]|\\n|n\.a\.?|-100|-999?")
_NO_LABEL = re.compile(r"-1|-100|-9{1,9}|9{2,9}|255")
_LONGEST_CLASS_NAME = 240


def word_set(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


_YES_AND_NO = {
    "en": ("true t yes y positive pos", "false f no n negative neg"),
    "pt": ("verdadeiro sim positivo positiva", "falso não nao negativo negativa"),
    "fr": ("vrai oui positif positive", "faux non négatif négative negatif"),
    "es": ("verdadero sí si positivo positiva", "falso no negativo negativa"),
    "de": ("wahr ja positiv", "falsch nein negativ"),
    "zh": ("是 真 阳性 正 正例 正类", "否 假 阴性 负 负例 负类"),
    "ja": ("はい 陽性 真 正 正例", "いいえ 陰性 偽 負 負例"),
    "ar": ("نعم صحيح موجب إيجابي", "لا خطأ سالب سلبي"),
}
_WORDS_BY_LANGUAGE = [word_set(f"{yes} {no}") for yes, no in _YES_AND_NO.values()]
POSITIVE = word_set("1 +").union(*(word_set(yes) for yes, _ in _YES_AND_NO.values()))
NEGATIVE = word_set("0 -1 -").union(*(word_set(no) for _, no in _YES_AND_NO.values()))
MISSING = word_set("na n/a nan none null #n/a #n/d #nv <na> #n/v")
_TERSE = word_set("+ - -1 t f y n")
_TOTALS = word_set(
    "count overall total totals all sum grand_total subtotal mean average totais total_geral "
    "soma média totaux total_général somme moyenne total_general suma summe gesamt gesamtergebnis "
    "mittelwert 合计 总计 合計 総計 المجموع الإجمالي"
)
# What a test is not looking for.
_UNREMARKABLE = word_set(
    "normal norm benign healthy control controls ham legit legitimate genuine clean safe inactive "
    "absent other background uninfected unaffected harmless benigno saudável sano sain bénin "
    "gutartig gesund 良性 正常 健康 حميد سليم"
)
_NEGATIONS = ("no", "non", "not", "não", "nao", "nicht", "kein", "非")


def clean_name(text: str) -> str:
    """One line with no control characters, which XML and LaTeX cannot hold."""
    if not text.isprintable():
        unsafe = ("Cc", "Cs", "Cn")
        text = "".join(
            " " if unicodedata.category(c) in unsafe or "\u202a" <= c <= "\u202e" else c
            for c in text
        )
    return " ".join(text.split())


def text_key(text: str) -> str:
    """Equal for texts that differ only in spacing, case, Unicode form or number format."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("−", "-")
    if not folded.isprintable():
        invisible = ("Cf", "Cc")
        folded = "".join(
            c for c in folded if c.isspace() or unicodedata.category(c) not in invisible
        )
    key = " ".join(folded.strip().strip("\"'").split()).replace(" %", "%")
    if not _NUMERIC.fullmatch(key):
        return key
    exponent = -2 if key.endswith("%") else 0
    number = Decimal(key.rstrip("%").replace(",", ".")).scaleb(exponent, EXACT)
    return format(number.normalize(EXACT), "f") if number else "0"


def label_key(text: str) -> str:
    """Like `text_key`, and also without the wrappers that libraries print around a label."""
    if _PLAIN_NUMBER.fullmatch(text):  # by far the commonest labels
        return text
    while wrapped := _WRAPPERS.fullmatch(text.strip().lower()):
        text = wrapped[wrapped.lastindex or 0]
    key = text_key(text)
    number, _, word = key.partition(":")
    is_wekas = number.isdigit() and word.isalpha() and word in POSITIVE | NEGATIVE  # as in 2:yes
    return word if is_wekas else key


def without_full_stop(key: str) -> str:
    """A language model answers "Yes." where the truth says "yes"."""
    return re.sub(r"(?<=[^\W\d])[.!]$", "", key)


def is_number(key: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", key))


def is_fractional(key: str) -> bool:
    return "." in key and is_number(key)


def is_conventional(keys: Iterable[str]) -> bool:
    """Whether one column's labels are all ways to write yes and no.

    A sign or a letter shares a side only with a word that it shortens: + 0 − are three classes,
    and so are T N F.
    """
    keys = set(keys)
    for side in (keys & POSITIVE, keys & NEGATIVE):
        terse = side & _TERSE
        if len(side) > 1 and not all(
            any(x.isalpha() and x[:1] == key != x for x in side) for key in terse
        ):
            return False
    return keys <= POSITIVE | NEGATIVE


def are_foreign(first: str, second: str) -> bool:
    """Whether two words for yes or no have no language in common."""
    known = first.isalpha() and second.isalpha()
    return known and not any({first, second} <= words for words in _WORDS_BY_LANGUAGE)


def sought_class(first: str, second: str) -> str | None:
    """Of two keys, the positive class, if the names tell: the other is "normal" or "not" it."""

    def is_the_rest(key: str, other: str) -> bool:
        opening = re.split(r"[\s_-]", key)[0]
        return (
            key in _UNREMARKABLE or opening in _NEGATIONS or key in (x + other for x in _NEGATIONS)
        )

    # As in tested_negative and tested_positive.
    words = [{*re.split(r"[\s_-]", key)} for key in (first, second)]
    if words[0] & words[1] and {*words[0] ^ words[1]} in ({"positive", "negative"}, {"pos", "neg"}):
        return first if words[0] & {"positive", "pos"} - words[1] else second
    rest = is_the_rest(first, second), is_the_rest(second, first)
    return {(True, False): second, (False, True): first}.get(rest)


def is_total(key: str) -> bool:
    """Whether a heading may stand for a total, such as "All" or "Totals (n)"."""
    return key.partition("(")[0].rstrip(": ") in _TOTALS


def is_a_stray_mark(key: str) -> bool:
    """Whether a label only marks a total or a missing value, as "Sum", "?" and "#VALUE!" do."""
    return bool(NO_VALUE.fullmatch(key)) or is_total(key)


def codes_for_none(actual: Set[str], predicted: Collection[str]) -> set[str]:
    """Such as −1 or 255 for a case without a label: apart from the classes, and never predicted."""
    codes = {key for key in actual if key not in predicted and _NO_LABEL.fullmatch(key)}
    apart = {key for key in codes if str(int(key) - 1) not in actual}
    return apart if len(actual) - len(apart) > 1 else set()


def renumbering(predicted: Set[str], actual: Set[str]) -> dict[str, str]:
    """Each predicted key's class, if one column counts them from 0 and the other from 1."""
    if len(actual) < 2 or not all(key.isascii() and key.isdigit() for key in (*predicted, *actual)):
        return {}
    shifted = ({key: str(int(key) + step) for key in predicted} for step in (1, -1))
    return next((found for found in shifted if {*found.values()} == actual), {})


def class_name(text: str) -> str:
    """As it is shown."""
    return clean_name(text[:_LONGEST_CLASS_NAME])


def natural_order(key: str) -> list[tuple[int, Decimal | str]]:
    """Sorts 2 before 10, and Fold2 before Fold10."""
    parts = [key] if is_number(key) else re.findall(r"\d+|\D+", key)
    return [(0, Decimal(part)) if is_number(part) else (1, part) for part in parts]


def members_of(text: str) -> list[str]:
    """The labels in a cell that holds a set of them, such as a|b or ['a', 'b']."""
    text = _SET_WRAPPERS.sub(r"\1", text.strip()) if "(" in text else text.strip()
    inside = text.strip("[](){}")
    if inside != text and inside[:1] in ("'", '"'):
        quoted = (single or double for single, double in _QUOTED.findall(inside))
        return [re.sub(r"\\(['\"\\])", r"\1", name) for name in quoted if name.strip()]
    is_numpys_numbers = text.startswith("[") and re.fullmatch(r"[\d ]+", inside)
    parts = re.split(" " if is_numpys_numbers else "[|;,]", inside)
    return [name for part in parts if (name := part.strip(" '\""))]
