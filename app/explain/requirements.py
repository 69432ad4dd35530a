"""Claims such as "new > old - 0.02", which hold only if the whole interval says so."""

import re
from dataclasses import dataclass
from decimal import Decimal

from ..problem import Problem, listed
from ..text.numbers import read_decimal
from .datasets import DatasetsReport, StudyReport
from .interpretation import OPTIMISTIC
from .standing import Gap


@dataclass(frozen=True, slots=True)
class Check:
    """Whether a requirement holds, with the evidence in words."""

    holds: bool
    text: str

    def __bool__(self) -> bool:
        return self.holds


@dataclass(frozen=True, slots=True)
class _Requirement:
    """The MCC of `model`, less that of any `other`, is above `bound`."""

    model: str
    other: str | None
    bound: Decimal


def _number(text: str) -> Decimal | None:
    try:
        return read_decimal("".join(text.split()))
    except Problem:
        return None


def _parsed(text: str, names: list[str]) -> _Requirement:
    """A name may hold any sign, so each way to part the text is tried against the names."""
    for sign in re.finditer(">", text):
        model, rest = text[: sign.start()].strip(), text[sign.end() :].strip()
        if model not in names:
            continue
        for other in sorted({*names} - {model}, key=len, reverse=True):
            margin = rest.removeprefix(other).strip() or "+0"
            is_signed = rest.startswith(other) and margin[0] in "+-−"
            if is_signed and (bound := _number(margin)) is not None:
                return _Requirement(model, other, bound)
        if (bound := _number(rest)) is not None:
            return _Requirement(model, None, bound)
    raise Problem("bad_requirement", "require", value=text[:200], choices=listed(names, 50))


def check(text: str, report: StudyReport) -> Check:
    found = report.evaluation
    asked = _parsed(text, [model.name for model in found.models])
    if asked.other is not None and not found.between(asked.model, asked.other):
        raise Problem("not_compared", "require", name=report.baseline)
    if isinstance(report, DatasetsReport) and asked.other is not None:
        holds, evidence = _by_the_test(asked.model, asked.other, asked.bound, report)
    else:
        holds, evidence = _by_the_interval(asked, report)
    say = report.lang.say
    if reason := _why_nothing_holds(asked, report):
        holds, evidence = False, reason
    met = say("Met: {claim}.", claim=text) if holds else say("Not met: {claim}.", claim=text)
    return Check(holds, f"{met} {evidence}")


def _by_the_interval(asked: _Requirement, report: StudyReport) -> tuple[bool, str]:
    found, say = report.evaluation, report.lang.say
    if asked.other is None:
        own = found.held_out(asked.model) or found.reported(asked.model)
        gap = Gap(own.mcc, own.interval)
    else:
        gap = report.difference(asked.model, asked.other) or Gap(None, None)
    value = report.formatter.with_span(gap.value, gap.interval)
    said = say("“{name}” had an MCC of {value}.", name=asked.model, value=value)
    if asked.other is not None:
        pair = {"a": asked.model, "b": asked.other}
        said = say(report.difference_sentence, **pair, value=value)
    return bool(gap.interval and gap.interval.low > asked.bound), said


def _by_the_test(
    model: str, other: str, margin: Decimal, report: DatasetsReport
) -> tuple[bool, str]:
    if margin:
        raise Problem("no_margin_over_datasets", "require")
    pair = report.evaluation.between(model, other)
    assert pair
    return pair.winner == model, " ".join([report.score_of(pair), *report.about_too_few()])


def _why_nothing_holds(asked: _Requirement, report: StudyReport) -> str | None:
    """An interval that leaves something out cannot vouch for a claim."""
    each = report.datasets.values() if isinstance(report, DatasetsReport) else [report]
    models = (
        x for own in each for x in own.evaluation.models if x.name in (asked.model, asked.other)
    )
    if any(model.expected and model.expected.tuned for model in models):
        return report.lang.say(OPTIMISTIC)
    if any(own.evaluation.is_pooled for own in each):
        return report.lang.say(
            "The rows seem to be of several data sets. Name that column, or none."
        )
    return None
