"""When two labels are the same class, and the words that tables conventionally use."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ..stats.coefficient import EXACT

MAX_NAME_LENGTH = 60
_NUMERIC = re.compile(r"[+-]?(\d{1,40}[.,]?\d{0,40}|[.,]\d{1,40})(e[+-]?\d{1,3})?%?")


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


POSITIVE = _words(
    "1 + true t yes y positive pos verdadeiro sim positivo positiva vrai oui positif "
    "verdadero sí si wahr ja positiv 是 真 阳性 正 正例 正类 はい 陽性 نعم صحيح موجب إيجابي"
)
NEGATIVE = _words(
    "0 -1 - false f no n negative neg falso não nao negativo negativa faux non négatif négative "
    "negatif falsch nein negativ 否 假 阴性 负 负例 负类 偽 いいえ 陰性 負 負例 لا خطأ سالب سلبي"
)
MISSING = _words("na n/a nan none null #n/a #n/d #nv <na> #n/v")
_TERSE = _words("+ - -1 t f y n")
_TOTALS = _words(
    "count overall "
    "total totals all sum grand_total subtotal mean average totais total_geral "
    "soma média "
    "totaux total_général somme moyenne total_general suma summe gesamt gesamtergebnis "
    "mittelwert 合计 总计 合計 総計 المجموع الإجمالي"
)
ACTUAL_WORDS = _words(
    "actual actually truth true reference ref observed obs real gold target label labels outcome "
    "diagnosis ytrue ytest verdade verdadeiro réel réelle vérité référence observé "
    "observado referência referencia tatsächlich wahrheit referenz "
    "真实 实际 正解 実際 الفعلي الحقيقي"
)
PREDICTED_WORDS = _words(
    "predicted prediction predictions predict pred preds ypred yhat hat guess estimate "
    "previsto predito previsão predição prédit prédite prédiction predicho predicción vorhersage "
    "vorhergesagt 预测 予測 المتوقع التنبؤ"
)


def clean_name(text: str) -> str:
    """One line with no control characters, which XML and LaTeX cannot hold."""
    unsafe = ("Cc", "Cs", "Cn")
    kept = (
        " " if unicodedata.category(c) in unsafe or "\u202a" <= c <= "\u202e" else c for c in text
    )
    return " ".join("".join(kept).split())


def label_key(text: str) -> str:
    """Equal for labels that differ only in spacing, case, Unicode form or number format."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("−", "-")
    if not folded.isprintable():
        invisible = ("Cf", "Cc")
        folded = "".join(
            c for c in folded if c.isspace() or unicodedata.category(c) not in invisible
        )
    key = " ".join(folded.strip().strip("\"'").split()).replace(" %", "%")
    if not _NUMERIC.fullmatch(key):
        return key
    number = Decimal(key.rstrip("%").replace(",", ".")).scaleb(-2 * key.endswith("%"), EXACT)
    return format(number.normalize(EXACT), "f") if number else "0"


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


def is_total(key: str) -> bool:
    """Whether a heading may stand for a total, such as "All" or "Totals (n)"."""
    return key.partition("(")[0].rstrip(": ") in _TOTALS


def natural_order(key: str) -> list[tuple[int, Decimal | str]]:
    """Sorts 2 before 10, and Fold2 before Fold10."""
    parts = [key] if is_number(key) else re.findall(r"\d+|\D+", key)
    return [(0, Decimal(part)) if is_number(part) else (1, part) for part in parts]


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return re.findall(r"[^\W_]+", label_key(spaced))


def roles_in(heading: str) -> list[str]:
    """Whether a heading speaks of the "actual" classes, the "predicted" ones or both, in order."""
    words = words_of(heading)
    found = (
        "predicted" if word in PREDICTED_WORDS else "actual"
        for word in (*words, "".join(words))
        if word in PREDICTED_WORDS or word in ACTUAL_WORDS
    )
    return list(dict.fromkeys(found))


def role_of(heading: str) -> str | None:
    """The role of a column or axis. "Predicted label" names the predictions."""
    return max(roles_in(heading), default=None)
