"""The question that ends each lesson. It applies the lesson to an example that it has not shown."""

from decimal import Decimal

from ..analysis.results import BinaryResult
from ..explain.formatter import Formatter
from ..explain.report import BinaryReport
from ..explain.terms import CELL_NAMES
from ..stats.counts import CELLS, Counts
from ..stats.whatif import counts_from_rates
from .meaning import Question


def _report(counts: Counts, formatter: Formatter) -> BinaryReport:
    return BinaryReport(BinaryResult(counts), formatter)


def silent_alarm(formatter: Formatter) -> Question:
    say = formatter.lang.say
    text = say(
        "A smoke alarm stays silent during a fire. With “fire” as positive, which box does that "
        "go in?"
    )
    reason = say("The alarm’s answer was negative, and it was false. That is a miss.")
    choices = tuple(say(CELL_NAMES[cell]) for cell in CELLS)
    return Question(text, choices, CELLS.index("fn"), reason, ())


def sign_of_the_areas(formatter: Formatter) -> Question:
    say, counts = formatter.lang.say, Counts(tp=2, fn=4, fp=9, tn=14)
    text = say(
        "Another classifier has TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}. Compare its two "
        "areas. What is its MCC?",
        **counts.cells,
    )
    reason = say(
        "The blue area is {blue} and the orange one is {orange}, so the MCC is {value}, although "
        "most of its answers are right.",
        blue=counts.tp * counts.tn,
        orange=counts.fp * counts.fn,
        value=_report(counts, formatter).value,
    )
    return Question(text, (say("Below zero"), say("Zero"), say("Above zero")), 0, reason, (counts,))


def idle_inspector(formatter: Formatter) -> Question:
    say, percent = formatter.lang.say, formatter.lang.numbers.percent
    idle, keen = Counts(tp=0, fn=20, fp=0, tn=980), Counts(tp=15, fn=5, fp=30, tn=950)
    text = say(
        "Of {n} parts, {faulty} are faulty. Classifier A passes every part. Classifier B finds "
        "{tp} of the faulty parts, and also rejects {fp} good ones. Which has the higher accuracy?",
        n=keen.n,
        faulty=idle.fn,
        tp=keen.tp,
        fp=keen.fp,
    )
    reason = say(
        "A is {a} accurate and finds nothing. B is only {b} accurate, but it is the useful one, "
        "with an MCC of {value}.",
        a=percent((idle.tp + idle.tn) / idle.n),
        b=percent((keen.tp + keen.tn) / keen.n),
        value=_report(keen, formatter).value,
    )
    choices = say("Classifier A"), say("Classifier B"), say("They are equal")
    return Question(text, choices, 0, reason, (idle, keen))


def more_irrelevant_pages(formatter: Formatter) -> Question:
    say, tables = formatter.lang.say, tuple(Counts(tp=40, fn=10, fp=20, tn=x) for x in (30, 530))
    before, after = (_report(counts, formatter) for counts in tables)
    text = say(
        "A search engine should find the relevant pages, which are the positive class. You add "
        "{added} irrelevant pages to its test, and it rightly leaves them all out. Which score "
        "changes?",
        added=after.counts.n - before.counts.n,
    )
    reason = say(
        "The new pages are all true negatives. With the counts of one such test, F1 stays at "
        "{f1}, while the MCC goes from {before} to {after}.",
        f1=after.metric("f1").value,
        before=before.value,
        after=after.value,
    )
    return Question(text, (say("Only F1"), say("Only the MCC"), say("Both")), 1, reason, tables)


def faulty_parts(formatter: Formatter) -> Question:
    say, percent = formatter.lang.say, formatter.lang.numbers.percent
    rate, prevalence = Decimal("0.95"), Decimal("0.05")
    counts = counts_from_rates(
        sensitivity=rate, specificity=rate, prevalence=prevalence, n=2000
    ).counts
    text = say(
        "A sensor is right for {rate} of faulty parts and {rate} of good parts. Only {prevalence} "
        "of parts are faulty. How many of its alarms are right?",
        rate=percent(rate),
        prevalence=percent(prevalence),
    )
    reason = say(
        "Among {n} parts, it raises {tp} right alarms and {fp} false ones.",
        n=counts.n,
        tp=counts.tp,
        fp=counts.fp,
    )
    choices = say("Nearly all"), say("About half"), say("Fewer than one in ten")
    return Question(text, choices, 1, reason, (counts,))


def half_the_width(formatter: Formatter) -> Question:
    lang, multiples = formatter.lang, (2, 4, 10)
    tables = tuple(Counts(tp=36 * k, fn=14 * k, fp=11 * k, tn=39 * k) for k in (1, *multiples))
    small, _, larger, _ = (_report(counts, formatter) for counts in tables)
    text = lang.say(
        "A study of {n} cases finds {result}. About how many cases would make that interval half "
        "as wide?",
        n=small.counts.n,
        result=small.summary,
    )
    reason = lang.say(
        "Half the width takes four times the cases. With the same rates on {n} cases, the result "
        "is {result}.",
        n=larger.counts.n,
        result=larger.summary,
    )
    choices = tuple(lang.numbers.integer(counts.n) for counts in tables[1:])
    return Question(text, choices, multiples.index(4), reason, tables)


def lower_threshold(formatter: Formatter) -> Question:
    say = formatter.lang.say
    text = say(
        "A bank blocks every payment whose risk score reaches a threshold. It lowers that "
        "threshold. What happens to its errors?"
    )
    reason = say("It now blocks more payments: more of the frauds, and more of the honest ones.")
    choices = (
        say("Both kinds become rarer"),
        say("Fewer false alarms, more misses"),
        say("Fewer misses, more false alarms"),
    )
    return Question(text, choices, 2, reason, ())


def opposite_predictions(formatter: Formatter) -> Question:
    say, counts = formatter.lang.say, Counts(tp=3, fn=27, fp=27, tn=3)
    opposite = Counts(tp=counts.fn, fn=counts.tp, fp=counts.tn, tn=counts.fp)
    before, after = _report(counts, formatter), _report(opposite, formatter)
    text = say(
        "A classifier has an MCC of {value}. You replace each of its predictions with the "
        "opposite. What is the MCC now?",
        value=before.value,
    )
    reason = say("The points turn upside down, so the line climbs as steeply as it fell.")
    choices = tuple(map(formatter.lang.isolated, (before.value, formatter.number(0), after.value)))
    return Question(text, choices, 2, reason, (counts, opposite))
