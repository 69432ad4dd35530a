"""The tables of models that were evaluated on one data set."""

from ..analysis.evaluation import ModelEvaluation
from ..explain.evaluation import CROSS_FITTED, EvaluationReport
from ..explain.interpretation import POOLED
from ..explain.results_paragraph import about_brackets
from ..explain.runs import about_undefined, mean_and_sd
from ..explain.scores import calibration_figures
from ..stats.estimate import Estimate
from .paper_table import PaperTable
from .tables import measurement_cells, result_cells, size_cells

ROC_AUC = "ROC AUC"


def model_cells(model: ModelEvaluation, report: EvaluationReport) -> dict[str, str]:
    assert model.expected
    formatter, say = report.formatter, report.lang.say
    cells = result_cells(model.expected, formatter)
    if model.scores:
        cells[ROC_AUC] = formatter.with_span(model.scores.roc_auc, model.scores.auc_interval)
    if runs := model.expected.estimate.runs:
        cells[say("MCC of the runs, mean ± SD")] = mean_and_sd(runs, formatter)
    return cells


def _size_of_runs(report: EvaluationReport) -> list[str]:
    each = {
        name: own.estimate.runs.count if own.estimate.runs else 1
        for name, own in report.reports.items()
    }
    counts = [report.lang.plural("{count} run", "{count} runs", count) for count in each.values()]
    if len({*counts}) == 1:
        return [f"{counts[0]}."] if report.has_runs else []
    return [
        "; ".join(
            f"{report.lang.say('{label}:', label=x)} {y}" for x, y in zip(each, counts, strict=True)
        )
        + "."
    ]


def models_table(report: EvaluationReport) -> PaperTable:
    evaluation, say = report.evaluation, report.lang.say
    rows = [{say("Model"): model.name, **model_cells(model, report)} for model in evaluation.ranked]
    caption = [
        about_brackets(evaluation.level, report.formatter),
        *_size_of_runs(report),
        *report.conditions(),
    ]
    caption.insert(0, say("Performance of each model."))
    if any(model.held_out for model in evaluation.models):
        caption.append(say(CROSS_FITTED))
    return PaperTable.of_records(caption, rows, report.lang)


def differences_table(report: EvaluationReport) -> PaperTable | None:
    formatter, lang, rows = report.formatter, report.lang, []
    for pair in report.evaluation.differences:
        cells, found = {lang.say("Models"): lang.difference(pair.a, pair.b)}, pair.comparison
        cells["MCC"] = formatter.with_span(found.difference, found.interval) if found else "–"
        if pair.areas:
            cells[ROC_AUC] = formatter.with_span(pair.areas.difference, pair.areas.interval)
        rows.append(cells | {lang.say("Observations"): lang.numbers.integer(pair.shared)})
    caption = [
        f"{lang.say('Every difference')}.",
        about_brackets(report.evaluation.level, formatter),
    ]
    return PaperTable.of_records(caption + report.cautions(), rows, lang) if rows else None


def scores_table(report: EvaluationReport) -> PaperTable | None:
    """Discrimination and calibration, which no threshold changes."""
    formatter, say, rows, notes = report.formatter, report.lang.say, [], []
    for name, scores in ((x.name, x.scores) for x in report.evaluation.ranked if x.scores):
        cells = {
            say("Model"): name,
            ROC_AUC: formatter.with_span(scores.roc_auc, scores.auc_interval),
        }
        cells[say("Average precision")] = formatter.number(scores.average_precision)
        rows.append(
            cells
            | (calibration_figures(scores.calibration, formatter) if scores.calibration else {})
        )
        notes += report.about_scores(scores)
    caption = [
        say("Discrimination and calibration."),
        about_brackets(report.evaluation.level, formatter),
    ]
    return (
        PaperTable.of_records([*caption, *dict.fromkeys(notes)], rows, report.lang)
        if rows
        else None
    )


def _group_heading(report: EvaluationReport) -> str:
    return report.lang.say("Label") if report.evaluation.multilabel else report.lang.say("Group")


def _about_groups(report: EvaluationReport, conditions: list[str]) -> list[str]:
    kept = [said for said in conditions if said != report.lang.say(POOLED)]  # only one row is
    say = report.lang.say
    title = say("By label") if report.evaluation.multilabel else say("By group")
    return [f"{title}.", about_brackets(report.evaluation.level, report.formatter), *kept]


def group_measures_table(report: EvaluationReport, name: str) -> PaperTable | None:
    """One model's figures in each group, or for each label."""
    formatter, groups, rows = report.formatter, report.evaluation.model(name).groups, []
    if not groups:
        return None
    for group, result in groups.results.items():
        cells = {_group_heading(report): report.group_name(group), **size_cells(result, formatter)}
        cells["MCC"] = formatter.with_span(result.estimate.mcc.exact, result.estimate.interval)
        cells |= measurement_cells(groups.measurements(group), formatter)
        if area := groups.areas.get(group):
            cells[ROC_AUC] = formatter.with_span(area.value, area.interval)
        rows.append(cells)
    whose = report.lang.say("The model is “{name}”.", name=name)
    return PaperTable.of_records(
        [whose, *_about_groups(report, report.reports[name].conditions())], rows, report.lang
    )


def groups_table(report: EvaluationReport) -> PaperTable | None:
    """Each model's MCC in each group, or for each label."""
    formatter, say, is_multilabel = report.formatter, report.lang.say, report.evaluation.multilabel
    models = {x.name: x.groups for x in report.evaluation.ranked if x.groups}
    if not models:
        return None

    def cell(estimate: Estimate | None) -> str:
        return formatter.with_span(estimate.mcc.exact, estimate.interval) if estimate else "–"

    sizes: dict[str, int] = {}
    for groups in models.values():
        sizes |= {name: max(x.n, sizes.get(name, 0)) for name, x in groups.estimates.items()}
    rows = [
        [
            report.group_name(name),
            report.lang.numbers.integer(n),
            *(cell(groups.estimates.get(name)) for groups in models.values()),
        ]
        for name, n in sizes.items()
    ]
    mean = say("Mean of the labels") if is_multilabel else say("Mean of the groups")
    rows.append([mean, "", *(formatter.number(groups.mean) for groups in models.values())])
    rows.append([say("Pooled"), "", *(cell(report.reports[name].estimate) for name in models)])
    size = say("Observations") if any(x.sampling for x in report.reports.values()) else "n"
    undefined = sum(x.spread.undefined for x in models.values() if x.spread)
    caption = _about_groups(report, report.conditions()) + about_undefined(undefined, report.lang)
    headings = [_group_heading(report), size, *(f"MCC, {name}" for name in models)]
    return PaperTable(" ".join(caption), headings, rows, report.lang)
