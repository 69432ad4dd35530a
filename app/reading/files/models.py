"""Gives each model its name, its threshold and its direction."""

from dataclasses import dataclass, replace

import numpy as np

from ...analysis.cases import MAX_MODELS, Cases
from ...options.files import FileOptions
from ...problem import Problem
from ...stats.ranking import placements
from ...stats.thresholds import ThresholdRule
from ...text.headings import words_of
from ...text.labels import NEGATIVE, POSITIVE, clean_name, label_key, text_key, word_set
from .columns import Columns
from .plan import Label, ModelPlan, Prediction, Roles
from .read.account import places_in

_ROWS_LOOKED_AT = 5000
_PERCENTAGES = word_set("percent percentage pct prob proba probability chance")
_INVERTED = 0.35
"""A ROC area below this, from columns that were guessed, is a sign to ask."""


@dataclass(frozen=True, slots=True)
class Settled:
    """What has been settled by the time that the scores' direction is."""

    columns: Columns
    roles: Roles
    labels: list[Label]
    classes: list[str]


def name_models(columns: Columns, roles: Roles, options: FileOptions) -> list[ModelPlan]:
    def name_of(model: str, prediction: Prediction) -> str:
        return (
            model if model and len(roles.predictions) == 1 else f"{model} {prediction.name}".strip()
        )

    models = [
        ModelPlan(name_of(name, prediction), prediction, rows_of)
        for name, rows_of in _long_format_models(columns, roles)
        for prediction in roles.predictions
    ]
    if len(models) > MAX_MODELS:
        raise Problem("too_many_models", "predicted", limit=MAX_MODELS)
    settings = options.settings_of([x.name for x in models], [x.name for x in roles.predictions])
    unscored = {
        x.name: x.prediction.labels in roles.highest_of
        for x in models
        if not x.prediction.has_scores
    }
    options.refuse_what_needs_scores([x.name for x in models], settings, unscored)
    rule = ThresholdRule.written_as(options.tune)
    return [
        replace(
            model,
            threshold=None if own.threshold is None else float(own.threshold),
            direction=own.direction,
            tuned=own.tuned,
            rule=rule if own.threshold is None and model.name not in unscored else None,
        )
        for model, own in zip(models, settings, strict=True)
    ]


def direct_models(
    models: list[ModelPlan], known: Settled, options: FileOptions, checks_named: bool
) -> list[ModelPlan]:
    """Asks at once about all the scores that seem to run the other way."""
    is_named, names = bool(options.predicted), [model.name for model in models]
    directed = [_directed(model, known, is_named) for model in models]
    checked = (x for x in directed if not x.direction and not x.prediction.labels)
    if doubted := [
        x.name for x in checked if _seems_reversed(x, known, is_named and not checks_named)
    ]:
        raise Problem(
            "which_direction",
            "direction",
            answers=["lower", "higher"],
            proposal=options.proposing("direction", dict.fromkeys(doubted, "lower"), names),
            column=doubted[0],
            positive=known.classes[0],
        )
    return directed


def threshold_question(cases: Cases, options: FileOptions) -> Problem | None:
    """For scores outside 0 to 1. It proposes 0 for logits and margins, and 50 for percentages."""
    names, natural = [model.name for model in cases.models], {}
    waiting = [model for model in cases.models if model.predicted is None]
    for model in waiting:
        assert model.scores is not None
        low, high = np.nanmin(model.scores), np.nanmax(model.scores)
        says_percent = "%" in model.name or {*words_of(model.name)} & _PERCENTAGES
        if low < 0 < high or (says_percent and low >= 0 and 50 < high <= 100):
            natural[model.name] = "0" if low < 0 else "50"
    if not waiting:
        return None
    proposal = options.proposing("threshold", natural, names) if natural else {}
    is_second = len(names) == 2 and waiting[0].name == options.second
    field = "second_threshold" if is_second else "threshold"
    return Problem("which_threshold", field, proposal=proposal, column=waiting[0].name)


def _long_format_models(columns: Columns, roles: Roles) -> list[tuple[str, tuple[int, ...] | None]]:
    """In the order of their first rows."""
    if not roles.model:
        return [("", None)]
    column = columns.texts[roles.model]
    found: dict[str, list[int]] = {}
    filled = (
        code for code, text in enumerate(column.texts) if column.counts[code] and text.strip()
    )
    for code in sorted(filled, key=lambda code: int(np.argmax(column.codes == code))):
        found.setdefault(text_key(column.texts[code]), []).append(code)
    if not found:
        raise Problem("no_rows", "model")
    return [(clean_name(column.texts[codes[0]][:200]), tuple(codes)) for codes in found.values()]


def _same_class(name: str, positive: str) -> bool:
    keys = {label_key(name), label_key(positive)}
    return len(keys) == 1 or keys <= POSITIVE or keys <= NEGATIVE


def _directed(model: ModelPlan, known: Settled, is_named: bool) -> ModelPlan:
    """Takes the positive class's column of scores. Another class's runs the other way."""
    prediction, positive = model.prediction, known.classes[0]
    by_class = prediction.scores_by_class
    positives_column = next(
        (x for name, x in by_class.items() if _same_class(name, positive)), None
    )
    scores = positives_column or prediction.scores or next(iter(by_class.values()), None)
    if not scores:
        return model
    if len(known.classes) > 2:
        if not prediction.labels:
            raise Problem("scores_need_two_classes", "predicted", column=known.roles.truth)
        return replace(model, prediction=Prediction(prediction.name, prediction.labels), rule=None)
    model = replace(model, prediction=replace(prediction, scores=scores))
    if model.direction:
        return replace(model, lower=model.direction == "lower")
    if prediction.labels:  # the labels that they yield show which way they run
        return replace(model, lower=_area(model, prediction.labels, known) < 0.5)
    is_plain = by_class and not positives_column and not is_named
    return replace(model, lower=bool(is_plain) and _area(model, known.roles.truth, known) < 0.5)


def _seems_reversed(model: ModelPlan, known: Settled, is_trusted: bool) -> bool:
    by_class = model.prediction.scores_by_class
    names_the_other_class = by_class and not any(_same_class(x, known.classes[0]) for x in by_class)
    if model.lower or (is_trusted and not names_the_other_class):
        return False
    return _area(model, known.roles.truth, known) < (0.5 if names_the_other_class else _INVERTED)


def _area(model: ModelPlan, against: str, known: Settled) -> float:
    """The ROC area on some of the rows, or one half if they do not tell."""
    columns, roles = known.columns, known.roles
    rows = np.arange(min(columns.rows, _ROWS_LOOKED_AT))
    if columns.rows > _ROWS_LOOKED_AT:
        rows = np.random.default_rng(0).integers(0, columns.rows, _ROWS_LOOKED_AT)
    if roles.model and model.rows_of:
        rows = rows[np.isin(columns.texts[roles.model].codes[rows], model.rows_of)]
    name, column = roles.columns_of(against)[0], roles.columns_of(model.prediction.scores)[0]
    places = places_in(columns, known.labels, name)[columns.texts[name].codes[rows]]
    scores = columns.numbers[column].values[rows]
    usable = (places >= 0) & np.isfinite(scores)
    positive = places[usable] == 0
    if positive.all() or not positive.any():
        return 0.5
    return float(placements(positive, scores[usable], False, None)[positive].mean())
