"""Each model's kind, threshold and direction, as a row of controls that goes by its name."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ...analysis.evaluation import Evaluation
from ...explain.language import message
from ...options.cases import OF_EACH_MODEL
from ...reading.files.planning import Draft
from ..form import Form
from .selects import Select, select_for


@dataclass(frozen=True, slots=True)
class ModelRow:
    name: str
    typed: dict[str, str]
    """The text of each setting, which is kept even while the row has no control for it."""
    kind: Select | None
    """In long format the models share a column, which has a row of its own for its kind."""
    direction: Select | None
    """Only scores have one, and a threshold."""
    applied_threshold: str

    @property
    def is_shown(self) -> bool:
        return bool(self.kind or self.direction)

    def applies(self, field: str) -> bool:
        return {"kind": bool(self.kind), "tuned": self.is_shown}.get(field, bool(self.direction))


def model_rows(
    draft: Draft, form: Form[Any], evaluation: Evaluation | None, proposed: Collection[str]
) -> list[ModelRow]:
    """The models, then their columns if those differ, then whatever else has settings."""
    lang, say = form.lang, form.lang.say
    kinds = [("labels", say("Labels")), ("scores", say("Scores"))]
    directions = [("higher", say("Higher")), ("lower", say("Lower"))]
    columns = {one.name: one for one in (draft.roles.predictions if draft.roles else ())}
    models = {model.name: model for model in draft.models}
    rows = []
    for name in dict.fromkeys([*models, *columns, *form.state.settings_for]):
        typed = {
            x: _text(form, x, name, [*(columns if x == "kind" else models or columns)])
            for x in OF_EACH_MODEL
        }
        model, kind, direction, threshold = models.get(name), None, None, None
        if name in columns:
            applied = "labels" if columns[name].labels else "scores"
            kind = select_for(
                lang,
                message("The predictions are"),
                kinds,
                typed["kind"],
                applied,
                "kind" in proposed,
            )
        if model and model.prediction.has_scores:
            applied = "lower" if model.lower else "higher"
            direction = select_for(
                lang,
                message("Positive scores are"),
                directions,
                typed["direction"],
                applied,
                "direction" in proposed,
            )
            applied_by_name = {x.name: x.threshold for x in evaluation.models} if evaluation else {}
            threshold = applied_by_name.get(name, model.threshold)
        row = ModelRow(
            name, typed, kind, direction, "" if threshold is None else lang.numbers.exact(threshold)
        )
        rows += [row] if row.is_shown or any(typed.values()) else []
    return rows


def _text(form: Form[Any], field: str, name: str, in_order: list[str]) -> str:
    """A link gives one value for all, or one for each in order. The page's own form names them."""
    texts, names = form.typed.get(field) or [], form.state.settings_for or in_order
    if len(texts) == 1 and not form.state.settings_for and name in in_order:
        return str(texts[0])
    return str(dict(zip(names, texts, strict=False)).get(name, ""))
