"""What was found, for a paper."""

from typing import TYPE_CHECKING

from ..analysis.results import BinaryResult, MatrixResult
from ..stats.metrics import CLINICAL_METRICS
from .formatter import Formatter
from .language import message
from .report import BinaryReport, MulticlassReport
from .runs import about_the_runs

if TYPE_CHECKING:
    from ..analysis.evaluation import ModelEvaluation
    from .datasets import DatasetsReport
    from .evaluation import EvaluationReport

_MOST_IN_FULL, _MOST_COMPARED = 2, 6


def about_brackets(level: float, formatter: Formatter) -> str:
    level_text = formatter.level(level)
    return formatter.lang.say("In brackets, {level} confidence intervals.", level=level_text)


def _about_the_sample(report: BinaryReport | MulticlassReport) -> list[str]:
    formatter, sampling = report.formatter, report.sampling
    lang, say = formatter.lang, formatter.lang.say
    size = (
        report.size if sampling else lang.plural("{count} case", "{count} cases", report.estimate.n)
    )
    said = [say("The evaluation is based on {size}.", size=size)]
    if not report.estimate.n:
        return said
    if isinstance(report, MulticlassReport):
        table = report.matrix.margins
        shares = [lang.numbers.percent(x / table.n) for x in sorted(filter(None, table.actual))]
        classes = lang.plural(
            "It has {count} class, with {low} to {high} of the sample.",
            "It has {count} classes, each with {low} to {high} of the sample.",
            len(shares),
            low=shares[0],
            high=shares[-1],
        )
        return [*said, classes]
    counts, name = report.counts, formatter.names["positive"]
    positives = counts.tp + counts.fn
    share = lang.numbers.percent(positives / counts.n)
    if sampling and sampling.unit:
        said.append(say("The weighted prevalence of “{name}” was {share}.", name=name, share=share))
    else:
        said.append(
            say(
                "The prevalence of “{name}” was {share} ({part} of {whole}).",
                name=name,
                share=share,
                part=positives,
                whole=counts.n,
            )
        )
    if sampling and sampling.clusters and sampling.clusters.with_positives is not None:
        of_patients = message("Of the {whole} patients, {part} had “{name}” at least once.")
        of_cases = message("Of the {whole} separate cases, {part} had “{name}” at least once.")
        said.append(
            say(
                of_patients if formatter.of_patients else of_cases,
                whole=sampling.clusters.count,
                part=sampling.clusters.with_positives,
                name=name,
            )
        )
    return said


def companions(result: MatrixResult, formatter: Formatter) -> str:
    def values(*keys: str) -> dict[str, str]:
        return {x.key: formatter.with_span(x.exact, x.interval) for x in map(result.measure, keys)}

    if isinstance(result, BinaryResult):
        return formatter.lang.say(
            "Sensitivity was {recall}, specificity {specificity}, the positive predictive value "
            "{precision} and the negative predictive value {npv}.",
            **values(*CLINICAL_METRICS),
        )
    return formatter.lang.say(
        "Accuracy was {accuracy}, macro F1 {macro_f1} and Cohen’s kappa {kappa}.",
        **values("accuracy", "macro_f1", "kappa"),
    )


def of_a_matrix(report: BinaryReport | MulticlassReport) -> list[str]:
    formatter, estimate = report.formatter, report.estimate
    value = formatter.with_span(estimate.mcc.exact, estimate.interval)
    return [
        *_about_the_sample(report),
        about_brackets(report.level, formatter),
        formatter.lang.say("The MCC was {value}.", value=value),
        *filter(None, [report.undefined_reason]),
        companions(report.result, formatter),
        *report.caveats(),
    ]


def _of_the_scores(model: ModelEvaluation, formatter: Formatter) -> list[str]:
    scores, say = model.scores, formatter.lang.say
    if not scores or not scores.area:
        return []
    area = formatter.with_span(scores.roc_auc, scores.auc_interval)
    said, found = [say("The ROC AUC was {value}.", value=area)], scores.calibration
    if found and found.slope and found.intercept:
        said.append(
            say(
                "The calibration slope was {slope}, the intercept {intercept} and the Brier score "
                "{brier}.",
                slope=formatter.with_span(found.slope.value, found.slope.interval),
                intercept=formatter.with_span(found.intercept.value, found.intercept.interval),
                brier=formatter.number(found.brier),
            )
        )
    return said


def _of_the_groups(model: ModelEvaluation, report: EvaluationReport) -> list[str]:
    each = model.groups.estimates.items() if model.groups else ()
    defined = sorted((x.mcc.exact, name) for name, x in each if x.mcc.exact is not None)
    if len(defined) < 2:
        return []
    (low, worst), (high, best), number = defined[0], defined[-1], report.formatter.number
    of_labels = message(
        "Among labels, the MCC ranged from {low} for “{worst}” to {high} for “{best}”."
    )
    of_groups = message(
        "Among groups, the MCC ranged from {low} for “{worst}” to {high} for “{best}”."
    )
    return [
        report.lang.say(
            of_labels if report.evaluation.multilabel else of_groups,
            low=number(low),
            high=number(high),
            worst=report.group_name(worst),
            best=report.group_name(best),
        )
    ]


def _of_a_model(model: ModelEvaluation, report: EvaluationReport) -> list[str]:
    own, formatter, say = report.reports[model.name], report.formatter, report.lang.say
    value = formatter.with_span(own.estimate.mcc.exact, own.estimate.interval)
    return [
        say("“{name}” had an MCC of {value}.", name=model.name, value=value),
        *filter(None, [own.undefined_reason]),
        companions(own.result, formatter),
        *own.caveats(),
        *about_the_runs(own.estimate, formatter),
        *_of_the_groups(model, report),
        *_of_the_scores(model, formatter),
    ]


def _differences(report: EvaluationReport | DatasetsReport) -> list[str]:
    others = [x.name for x in report.evaluation.ranked if x.name != report.baseline]
    gaps = ((name, report.difference(name, report.baseline)) for name in others)
    return [
        report.lang.say(
            report.difference_sentence,
            a=name,
            b=report.baseline,
            value=report.formatter.with_span(gap.value, gap.interval),
        )
        for name, gap in gaps
        if gap and len(others) <= _MOST_COMPARED
    ]


def of_an_evaluation(report: EvaluationReport) -> list[str]:
    """Of many models, the highest and the reference are given in full."""
    found, ranked = report.evaluation, report.evaluation.ranked
    in_full = [
        x
        for x in ranked
        if len(ranked) <= _MOST_IN_FULL or x is ranked[0] or x.name == found.reference
    ]
    sizes = {own.estimate.n for own in report.reports.values()}
    is_complete = len(sizes) == 1 and not any(model.unanswered for model in ranked)
    areas = [*filter(None, map(report.area_sentence, found.differences))]
    return [
        *_about_the_sample(report.reports[report.baseline]),
        *[report.lang.say("No prediction was missing.")] * is_complete,
        about_brackets(found.level, report.formatter),
        *(said for model in in_full for said in _of_a_model(model, report)),
        *_differences(report),
        *(areas if len(areas) <= _MOST_COMPARED else ()),
        *report.verdict(),
        *report.cautions(),
    ]


def of_datasets(report: DatasetsReport) -> list[str]:
    found, formatter, say = report.evaluation, report.formatter, report.lang.say
    size = report.lang.plural("{count} data set", "{count} data sets", len(found.datasets))
    said = [
        say("The evaluation is based on {size}.", size=size),
        about_brackets(found.level, formatter),
    ]
    for model in found.ranked[: _MOST_COMPARED + 1]:
        mean = formatter.with_span(model.expected.spread.mean, model.expected.interval)
        said.append(say("“{name}” had a mean MCC of {value}.", name=model.name, value=mean))
    said += (
        map(report.score_of, found.differences) if len(found.differences) <= _MOST_COMPARED else ()
    )
    verdict = report.verdict() if found.differences else []
    return [*said, *verdict, *report.conditions(), *report.cautions()]
