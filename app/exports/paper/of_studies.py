"""The reports of models that were evaluated on rows, of one data set or of several."""

from ...analysis.evaluation import ModelEvaluation
from ...charts import curves, intervals
from ...charts.canvas import Chart, signed
from ...charts.datasets import by_dataset
from ...explain import results_paragraph
from ...explain.datasets import DatasetsReport, StudyReport
from ...explain.evaluation import EvaluationReport
from ...explain.methods_paragraph import Methods
from ...explain.scores import about_calibration
from .. import dataset_tables, evaluation_tables
from ..datasets_json import study_json
from ..paper_table import PaperTable
from .contents import Figure, Paper, Section, Source, suffixes
from .of_counts import matrix_section


def _present(tables: dict[str, PaperTable | None]) -> dict[str, PaperTable]:
    return {name: table for name, table in tables.items() if table}


def _figure(chart: Chart, *more: str) -> Figure:
    return Figure(chart, " ".join([f"{chart.title}.", *more]))


def _about_dots(report: EvaluationReport) -> list[str]:
    return [report.lang.say("Each small dot is one run.")] if report.has_runs else []


def overview_figures(report: EvaluationReport, first: str = "") -> dict[str, Figure]:
    """Of all models together. The curve of the `first` is drawn on top."""
    drawn = curves.of_models(report.evaluation.ranked, first, report.formatter)
    figures = {name: _figure(chart) for name, chart in drawn.items()}
    if not report.reports:
        return figures
    return {"forest": _figure(intervals.of_models(report), *_about_dots(report))} | figures


def model_figures(report: EvaluationReport, model: ModelEvaluation) -> dict[str, Figure]:
    """Of its calibration and its groups."""
    lang, level, figures = report.lang, report.evaluation.level, {}
    whose = lang.say("The model is “{name}”.", name=model.name)
    if model.scores and (calibration := model.scores.calibration):
        points = lang.say(
            "Each point is a tenth of the cases, with its {level} interval.",
            level=report.formatter.level(level),
        )
        chart = curves.calibration(model.name, calibration, lang)
        figures["calibration"] = _figure(
            chart, points, whose, *about_calibration(calibration, lang)
        )
    if model.groups and model.result:
        rows = [(report.group_name(name), x) for name, x in model.groups.estimates.items()]
        rows.append((lang.say("Pooled"), model.result.estimate))
        chart = signed(intervals.forest(rows, report.formatter, level), model.name)
        figures["groups"] = _figure(chart, *_about_dots(report), whose)
    return figures


def model_section(report: EvaluationReport, model: ModelEvaluation) -> Section:
    matrix = matrix_section(report.reports[model.name], model.name)
    groups = _present({"groups": evaluation_tables.group_measures_table(report, model.name)})
    figures = {**matrix.figures, **model_figures(report, model)}
    if model.scores and (
        plot := curves.threshold_plot(model.name, model.scores, model.threshold, report.lang, False)
    ):
        figures["threshold"] = _figure(
            plot.chart, report.lang.say("The model is “{name}”.", name=model.name)
        )
    return Section(model.name, {**matrix.tables, **groups}, figures, matrix.too_large)


def _overview(report: EvaluationReport, title: str) -> Section:
    tables = {
        "results": evaluation_tables.models_table(report),
        "differences": evaluation_tables.differences_table(report),
        "scores": evaluation_tables.scores_table(report),
        "groups": evaluation_tables.groups_table(report) if len(report.reports) > 1 else None,
    }
    return Section(title, _present(tables), overview_figures(report))


def _sections(report: EvaluationReport) -> list[Section]:
    models = [model_section(report, model) for model in report.evaluation.ranked]
    if len(models) > 1:
        suffix = suffixes([*report.reports])
        models = [section.suffixed(suffix[section.title]) for section in models]
    return [_overview(report, report.lang.say("Tables and figures")), *models]


def _dataset_sections(report: DatasetsReport) -> list[Section]:
    say, suffix = report.lang.say, suffixes([*report.datasets])
    tables = {
        "results": dataset_tables.datasets_table(report),
        "differences": dataset_tables.tests_table(report),
    }
    sections = [
        Section(
            say("Tables and figures"), _present(tables), {"datasets": _figure(by_dataset(report))}
        )
    ]
    for name, own in report.datasets.items():
        title = say("On the data set “{name}” alone", name=report.dataset_name(name))
        overview = _overview(own, title)
        led = {key: table.led_by([f"{title}."]) for key, table in overview.tables.items()}
        forest = overview.figures["forest"]
        figures = {"forest": Figure(signed(forest.chart, name), f"{title}. {forest.caption}")}
        sections.append(Section(title, led, figures).suffixed(suffix[name]))
    return sections


def paragraphs(report: StudyReport) -> tuple[str, Methods]:
    """Of results and of methods."""
    methods = Methods(report.formatter)
    if isinstance(report, DatasetsReport):
        return " ".join(results_paragraph.of_datasets(report)), methods.of_datasets(
            report.evaluation
        )
    return " ".join(results_paragraph.of_an_evaluation(report)), methods.of_evaluations(
        [report.evaluation]
    )


def results_table(report: StudyReport) -> PaperTable:
    if isinstance(report, DatasetsReport):
        return dataset_tables.datasets_table(report)
    return evaluation_tables.models_table(report)


def of_a_study(report: StudyReport, first: str, source: Source) -> Paper:
    results, methods = paragraphs(report)
    verdict = report.verdict()
    if not verdict and isinstance(report, EvaluationReport):
        own = report.reports[first]
        named = f"{report.lang.say('{label}:', label=first)} {own.summary}"
        verdict = [named, f"{own.headline}.", *own.sentences, *report.expectation(first)]
    return Paper(
        report.formatter,
        verdict,
        results,
        methods.paragraph,
        methods.references,
        _dataset_sections(report) if isinstance(report, DatasetsReport) else _sections(report),
        study_json(report, first),
        source,
    )
