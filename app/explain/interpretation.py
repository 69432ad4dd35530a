"""What a result shows, in sentences, most important first."""

from decimal import Decimal

from ..analysis.results import BinaryResult, MatrixResult, MulticlassResult
from ..stats.comparison import MccComparison
from ..stats.estimate import Estimate
from .formatter import Formatter
from .language import Language, message
from .runs import about_the_runs, what_would_help
from .sampling import few_clusters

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
POOLED = message("The figures are pooled: each label of each case counts once.")
OPTIMISTIC = message(
    "The threshold was chosen on these same data, so this result is optimistic. "
    "Confirm it on new data."
)
_VERDICTS = {
    "better": message("The whole interval is above zero: the classifier does better than chance."),
    "worse": message("The whole interval is below zero: the classifier does worse than chance."),
    "chance": message("The interval includes zero: these counts could be due to chance alone."),
    "borderline": message(
        "The evidence against chance is borderline: the interval methods and the exact test do "
        "not all agree."
    ),
}
_INVERTED = Decimal("-0.4")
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


def undefined_reason(result: Estimate, formatter: Formatter) -> str | None:
    codes = result.empty if result.n else ("no_cases",)
    return " ".join(map(formatter.reason, codes)) or None


def missing_interval(result: MatrixResult, lang: Language) -> str | None:
    if result.estimate.mcc.exact is None or result.estimate.interval:
        return None
    if result.sampling:
        return lang.say("All rows come from one case, and one case gives no interval.")
    return lang.say(
        "This method gives no interval here: it collapses to a single point, which would claim "
        "certainty. The default method does give one."
    )


def _when_undefined(result: Estimate, formatter: Formatter) -> list[str]:
    reason = undefined_reason(result, formatter)
    if not reason or not result.n:
        return [reason] if reason else []
    explanation = formatter.lang.say(
        "A correlation needs both the predictions and the actual classes to vary. "
        "scikit-learn reports 0 here."
    )
    return [reason, explanation]


def _against_chance(result: MatrixResult, lang: Language) -> list[str]:
    if result.tuned:
        return [lang.say(OPTIMISTIC)]
    verdict = result.verdict
    return [lang.say(_VERDICTS[verdict])] if verdict else []


def _about_training(estimate: Estimate, formatter: Formatter) -> list[str]:
    if not estimate.runs or not estimate.interval:
        return about_the_runs(estimate, formatter)
    advice = what_would_help(estimate.runs_matter_more, formatter.lang)
    return [*about_the_runs(estimate, formatter), advice]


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


def _how_many_right(
    classes: tuple[tuple[int, int, str], ...], plain: bool, lang: Language
) -> list[str]:
    """Weighted totals and repeated rows are not numbers of cases, and their readers know rates."""
    if not plain:
        rates = message("Sensitivity is {share}."), message("Specificity is {share}.")
        return [
            lang.say(rate, share=lang.numbers.percent(right / total))
            for rate, (right, total, _) in zip(rates, classes, strict=True)
            if total
        ]
    return [
        lang.plural(
            "Of {count} “{name}” case, the classifier gets {right} right.",
            "Of {count} “{name}” cases, the classifier gets {right} right.",
            total,
            right=right,
            name=name,
        )
        for right, total, name in classes
        if total
    ]


def _lopsided(served: list[tuple[int, int, str]], lang: Language) -> list[str]:
    shares = sorted((right / total, name) for right, total, name in served)
    if len(shares) < 2 or shares[1][0] - shares[0][0] < _LOPSIDED:
        return []
    (low, worse), (high, better) = shares
    return [
        lang.say(
            "It serves one class much worse: {low} right for “{worse}”, against {high} "
            "for “{better}”.",
            low=lang.numbers.percent(low),
            high=lang.numbers.percent(high),
            worse=worse,
            better=better,
        )
    ]


def interpret(result: BinaryResult, formatter: Formatter) -> list[str]:
    lang, names, counts, estimate = formatter.lang, formatter.names, result.counts, result.estimate
    positives, negatives = counts.tp + counts.fn, counts.tn + counts.fp
    classes = (counts.tp, positives, names["positive"]), (counts.tn, negatives, names["negative"])
    served = [(right, total, name) for right, total, name in classes if total]
    sentences = _when_undefined(estimate, formatter)
    sentences += _how_many_right(classes, not result.sampling, lang)
    sentences += _against_chance(result, lang) + _about_training(estimate, formatter)
    if estimate.mcc.exact and estimate.mcc.exact <= _INVERTED and result.verdict == "worse":
        sentences.append(
            lang.say("The predictions are systematically inverted. Were the labels swapped?")
        )
    sentences += _against_guessing(counts.tp + counts.tn, max(positives, negatives), counts.n, lang)
    sentences += _lopsided(served, lang)
    if not result.sampling and 0 < min(counts.totals.values()) < _FEW_CASES:
        sentences.append(
            lang.say("A row or column has fewer than five cases, so one case can change a lot.")
        )
    return sentences + few_clusters(result.sampling, lang)


def interpret_multiclass(result: MulticlassResult, formatter: Formatter) -> list[str]:
    lang, table, estimate = formatter.lang, result.matrix.margins, result.estimate
    correct = sum(table.correct)
    sentences = _when_undefined(estimate, formatter)
    if result.sampling:
        share = lang.numbers.percent(correct / table.n)
        sentences.append(lang.say("Accuracy is {share}.", share=share))
    elif table.n:
        sentences.append(
            lang.plural(
                "Of {count} case, the classifier gets {right} right.",
                "Of {count} cases, the classifier gets {right} right.",
                table.n,
                right=correct,
            )
        )
    sentences += _against_chance(result, lang) + _about_training(estimate, formatter)
    sentences += _against_guessing(correct, max(table.actual), table.n, lang)
    return sentences + few_clusters(result.sampling, lang)


def conclusion(
    comparison: MccComparison, formatter: Formatter, names: tuple[str, str], tuned: bool
) -> str:
    said = _which_is_higher(comparison, formatter.lang, names, tuned)
    if not (fair := comparison.at_one_prevalence):
        return said
    caveat = formatter.lang.say(
        "The two test sets differ in prevalence, which alone moves the MCC. At a prevalence of "
        "{prevalence}, “{a}” would have {first} and “{b}” {second}.",
        prevalence=formatter.lang.numbers.percent(fair.prevalence),
        a=names[0],
        b=names[1],
        first=formatter.number(fair.a),
        second=formatter.number(fair.b),
    )
    return f"{said} {caveat}"


def _which_is_higher(
    comparison: MccComparison, lang: Language, names: tuple[str, str], tuned: bool
) -> str:
    interval = comparison.interval
    if comparison.difference is None:
        return lang.say("The MCC of one model is undefined, so the difference is undefined too.")
    if not interval:
        return lang.say("All rows come from one case, and one case gives no interval.")
    if tuned:
        return lang.say(OPTIMISTIC)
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
