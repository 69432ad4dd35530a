"""How a file was read, in sentences."""

from ..reading.choices import Choices
from ..reading.files.dataset import Dataset
from ..reading.files.table import Table
from ..reading.problem import listed
from ..stats.predictions import Scored
from ..stats.scores import ScoreSummary
from .language import Language
from .voice import Voice


def describe_reading(table: Table, dataset: Dataset, choices: Choices, voice: Voice) -> list[str]:
    lang, first = voice.lang, dataset.cases.models[0]
    said = [lang.say("The actual classes are in the column “{column}”.", column=choices.truth)]
    if table.sheet:
        said.insert(0, lang.say("The sheet “{name}” was read.", name=table.sheet))
    for name, model in zip((choices.predicted, choices.second), dataset.cases.models, strict=False):
        if not isinstance(model, Scored):
            said.append(
                lang.say("The column “{column}” was read as predicted labels.", column=name)
            )
            continue
        said.append(lang.say("The column “{column}” was read as scores.", column=name))
        # The first model's threshold is stated with its result, where the slider keeps it true.
        if model.threshold is not None and model is not first:
            said[-1] += " " + voice.threshold_rule(model.threshold, model.lower)
    if dataset.cases.size == 2:
        said.append(lang.say("The positive class is “{positive}”.", **voice.names))
    said += _rows(table, dataset, lang)
    said += [
        lang.say("These were read as one class: {labels}.", labels=listed(spellings))
        for spellings in dataset.merged[:10]
    ]
    if dataset.unused_columns:
        said.append(
            lang.say("Columns not used: {columns}.", columns=listed(dataset.unused_columns))
        )
    return said


def _rows(table: Table, dataset: Dataset, lang: Language) -> list[str]:
    used = dataset.cases.truth.size
    said = [lang.plural("{count} row was used.", "{count} rows were used.", used)]
    if dataset.dropped:
        lines = [*map(str, dataset.dropped_lines)]
        said.append(
            lang.plural(
                "{count} row with a missing or stray value was left out (line {lines}).",
                "{count} rows with a missing or stray value were left out (lines {lines}).",
                dataset.dropped,
                lines=", ".join(lines + ["…"] * (dataset.dropped > len(lines))),
            )
        )
    if table.header_line is None:
        said.append(lang.say("No header was found, so the columns are numbered."))
    elif table.header_line:
        said.append(lang.say("The header is on line {line}.", line=str(table.header_line)))
    return said


def describe_scores(scores: ScoreSummary, lang: Language) -> list[str]:
    """Why a figure is missing, and whether the scores look reversed."""
    said = []
    if scores.roc_auc is None:
        said.append(lang.say("The curves and their areas need cases of both actual classes."))
    elif not scores.best:
        said.append(lang.say("Every case has the same score, so there is no best threshold."))
    elif not scores.auc_interval:
        said.append(
            lang.say(
                "The ROC area has no interval: the classes do not overlap, or one has a single "
                "case."
            )
        )
    if scores.roc_auc is not None and scores.roc_auc < 0.5:
        said.append(
            lang.say("The ROC area is under one half: the scores seem to run the wrong way.")
        )
    if scores.brier is None:
        said.append(lang.say("Calibration and the Brier score need probabilities from 0 to 1."))
    return said
