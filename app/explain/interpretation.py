"""What a result shows, in sentences, most important first."""

from decimal import Decimal

from ..stats.comparison import Comparison
from ..stats.counts import Counts
from ..stats.estimate import Estimate
from ..stats.matrix import Margins
from .language import Language, message
from .voice import Voice

_STRENGTHS = (
    (Decimal("0.1"), message("A negligible correlation"), message("A negligible correlation")),
    (
        Decimal("0.4"),
        message("A weak positive correlation"),
        message("A weak negative correlation"),
    ),
    (
        Decimal("0.7"),
        message("A moderate positive correlation"),
        message("A moderate negative correlation"),
    ),
    (
        Decimal("0.9"),
        message("A strong positive correlation"),
        message("A strong negative correlation"),
    ),
    (
        Decimal(1),
        message("A very strong positive correlation"),
        message("A very strong negative correlation"),
    ),
    (
        Decimal(2),
        message("A perfect positive correlation"),
        message("A perfect negative correlation"),
    ),
)
STRENGTH_LIMITS = [limit for limit, _, _ in _STRENGTHS if limit < 1]
_OPTIMISTIC = message(
    "The threshold was chosen on these same data, so this result is optimistic. "
    "Confirm it on new data."
)
_LOPSIDED = 0.3
_FEW_CASES = 5


def headline(result: Estimate, lang: Language) -> str:
    value = result.mcc.exact
    if value is None:
        return lang.say("The MCC is undefined for these counts")
    if not value:
        return lang.say("No correlation")
    _, positive, negative = next(row for row in _STRENGTHS if value.copy_abs() < row[0])
    return lang.say(positive if value > 0 else negative)


def undefined_reason(result: Estimate, voice: Voice) -> str | None:
    codes = result.empty if result.n else ("no_cases",)
    return " ".join(map(voice.reason, codes)) or None


def missing_interval(result: Estimate, lang: Language) -> str | None:
    if result.mcc.exact is None or result.interval:
        return None
    return lang.say(
        "This method gives no interval here: it collapses to a single point, which would claim "
        "certainty. The default method does give one."
    )


def _when_undefined(result: Estimate, voice: Voice) -> list[str]:
    reason = undefined_reason(result, voice)
    if not reason or not result.n:
        return [reason] if reason else []
    explanation = voice.lang.say(
        "A correlation needs both the predictions and the actual classes to vary. "
        "scikit-learn reports 0 here."
    )
    return [reason, explanation]


def _against_chance(result: Estimate, lang: Language, tuned: bool) -> list[str]:
    if tuned:
        return [lang.say(_OPTIMISTIC)]
    if not result.interval:
        return []
    if result.interval.low > 0:
        return [
            lang.say("The whole interval is above zero: the classifier does better than chance.")
        ]
    if result.interval.high < 0:
        return [
            lang.say("The whole interval is below zero: the classifier does worse than chance.")
        ]
    return [lang.say("The interval includes zero: these counts could be due to chance alone.")]


def _against_guessing(correct: int, largest_class: int, n: int, lang: Language) -> list[str]:
    if not n or correct > largest_class or largest_class == n:
        return []
    return [
        lang.say(
            "Its accuracy, {accuracy}, is no better than always guessing the largest class, "
            "which scores {baseline}.",
            accuracy=lang.numbers.percent(correct / n),
            baseline=lang.numbers.percent(largest_class / n),
        )
    ]


def interpret(counts: Counts, result: Estimate, voice: Voice, tuned: bool) -> list[str]:
    lang, names = voice.lang, voice.names
    positives, negatives = counts.tp + counts.fn, counts.tn + counts.fp
    sentences = _when_undefined(result, voice)
    served = [(positives, counts.tp, names["positive"]), (negatives, counts.tn, names["negative"])]
    sentences += [
        lang.plural(
            "Of {count} “{name}” case, the classifier gets {right} right.",
            "Of {count} “{name}” cases, the classifier gets {right} right.",
            total,
            right=right,
            name=name,
        )
        for total, right, name in served
        if total
    ]
    sentences += _against_chance(result, lang, tuned)
    if result.interval and result.interval.high < 0:
        sentences.append(
            lang.say("The predictions are systematically inverted. Were the labels swapped?")
        )
    sentences += _against_guessing(counts.tp + counts.tn, max(positives, negatives), counts.n, lang)
    if positives and negatives:
        (low, worse), (high, better) = sorted(
            (right / total, name) for total, right, name in served
        )
        if high - low >= _LOPSIDED:
            sentences.append(
                lang.say(
                    "It serves one class much worse: {low} right for “{worse}”, against {high} "
                    "for “{better}”.",
                    low=lang.numbers.percent(low),
                    high=lang.numbers.percent(high),
                    worse=worse,
                    better=better,
                )
            )
    if 0 < min(counts.totals.values()) < _FEW_CASES:
        sentences.append(
            lang.say("A row or column has fewer than five cases, so one case can change a lot.")
        )
    return sentences


def interpret_multiclass(table: Margins, result: Estimate, voice: Voice) -> list[str]:
    lang, correct = voice.lang, sum(table.correct)
    sentences = _when_undefined(result, voice)
    if result.n:
        sentences.append(
            lang.plural(
                "Of {count} case, the classifier gets {right} right.",
                "Of {count} cases, the classifier gets {right} right.",
                result.n,
                right=correct,
            )
        )
    sentences += _against_chance(result, lang, tuned=False)
    return sentences + _against_guessing(correct, max(table.actual), result.n, lang)


def conclusion(comparison: Comparison, lang: Language, names: tuple[str, str], tuned: bool) -> str:
    interval = comparison.interval
    if not interval:
        return lang.say("The MCC of one model is undefined, so the difference is undefined too.")
    if tuned:
        return lang.say(_OPTIMISTIC)
    if interval.low <= 0 <= interval.high:
        return lang.say(
            "The interval of the difference includes zero, so these data do not show which model "
            "has the higher MCC. That does not mean that the two are equally good."
        )
    better, worse = names if interval.low > 0 else names[::-1]
    return lang.say(
        "“{better}” has a higher MCC than “{worse}”: the interval of the difference excludes zero.",
        better=better,
        worse=worse,
    )
