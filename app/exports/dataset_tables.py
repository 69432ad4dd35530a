"""The tables of models over several data sets."""

from ..analysis.datasets import ModelOverDatasets
from ..explain.datasets import DatasetsReport
from ..explain.results_paragraph import about_brackets
from .paper_table import PaperTable


def datasets_table(report: DatasetsReport) -> PaperTable:
    """A row for each data set and a column for each model, with their means and ranks."""
    found, formatter, lang = report.evaluation, report.formatter, report.lang
    models = found.ranked

    def cell(model: ModelOverDatasets, dataset: str) -> str:
        result = model.results[dataset].expected if dataset in model.results else None
        return (
            formatter.with_span(result.estimate.mcc.exact, result.estimate.interval)
            if result
            else "–"
        )

    rows = [
        [
            report.dataset_name(name),
            lang.numbers.integer(max(own.reported(x.name).n for x in own.models)),
            *(cell(model, name) for model in models),
        ]
        for name, own in found.datasets.items()
    ]
    means = (formatter.with_span(x.expected.spread.mean, x.expected.interval) for x in models)
    rows.append([lang.say("Mean"), "", *means])
    if len(models) > 1:
        ranks = (lang.numbers.decimal(x.mean_rank, 2) if x.mean_rank else "–" for x in models)
        rows.append([lang.say("Mean rank"), "", *ranks])
    headings = [lang.say("Data set"), lang.say("Observations"), *(f"MCC, {x.name}" for x in models)]
    caption = [about_brackets(found.level, formatter), *report.conditions()]
    return PaperTable(" ".join(caption), headings, rows, lang)


def tests_table(report: DatasetsReport) -> PaperTable | None:
    found, formatter, say = report.evaluation, report.formatter, report.lang.say
    if not found.differences:
        return None
    rows = [
        [
            report.lang.difference(x.a, x.b),
            formatter.with_span(x.mean.spread.mean, x.mean.interval) if x.mean else "–",
            *map(report.lang.numbers.integer, (x.wins, x.ties, x.losses)),
            *report.p_values(x),
        ]
        for x in found.differences
    ]
    headings = [say("Models"), say("Mean difference"), say("Wins"), say("Ties"), say("Losses")]
    caption = [about_brackets(found.level, formatter), *report.cautions()]
    return PaperTable(
        " ".join(caption), [*headings, "Wilcoxon", say("With Holm’s correction")], rows, report.lang
    )
