"""The tables of models that were evaluated on one data set."""

from ..analysis.evaluation import ModelEvaluation
from ..explain.evaluation import EvaluationReport
from ..explain.interpretation import POOLED
from ..explain.runs import about_undefined, mean_and_sd
from ..stats.estimate import Estimate
from .paper_table import PaperTable
from .tables import about_brackets, measurement_cells, result_cells, size_cells

ROC_AUC = "ROC AUC"


def model_cells(model: ModelEvaluation, report: EvaluationReport) -> dict[str, str]:
    assert model.expected
    formatter, say = report.formatter, report.lang.say
    cells = result_cells(model.expected, formatter)
    if model.scores:
        cells[ROC_AUC] = formatter.with_span(model.scores.roc_auc, model.scores.auc_interval)
    if runs := model.expected.estimate.runs:
        cells[say("Runs")] = report.lang.numbers.integer(runs.count)
        cells[say("MCC of the runs, mean ± SD")] = mean_and_sd(runs, formatter)
    return cells


def models_table(report: EvaluationReport) -> PaperTable:
    evaluation, formatter, say = report.evaluation, report.formatter, report.lang.say
    gap_heading, rows = say("Difference from “{name}”", name=report.baseline), []
    for model in evaluation.ranked:
        rows.append({say("Model"): model.name, **model_cells(model, report)})
        if evaluation.differences:
            gap = report.gap(model.name)
            rows[-1][gap_heading] = formatter.with_span(gap.value, gap.interval) if gap else "–"
    caption = [
        about_brackets(evaluation.level, formatter),
        *report.conditions(),
        *report.cautions(),
    ]
    return PaperTable.of_records([*dict.fromkeys(caption)], rows)


def _group_heading(report: EvaluationReport) -> str:
    return report.lang.say("Label") if report.evaluation.multilabel else report.lang.say("Group")


def _about_groups(report: EvaluationReport, conditions: list[str]) -> list[str]:
    kept = [said for said in conditions if said != report.lang.say(POOLED)]  # only one row is
    return [about_brackets(report.evaluation.level, report.formatter), *kept]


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
        [whose, *_about_groups(report, report.reports[name].conditions())], rows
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
    return PaperTable(" ".join(caption), headings, rows)
