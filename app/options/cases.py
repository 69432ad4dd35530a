"""What a user can say about rows of predictions, whether they come in a file or in arrays."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, get_args

from pydantic import BeforeValidator, Field, WithJsonSchema

from ..problem import Problem, Proposal, listed
from ..text.labels import text_key
from .fields import DecimalField
from .results import IntervalChoices
from .tuning import Tune

T = TypeVar("T")
Kind = Literal["auto", "labels", "scores"]
Direction = Literal["higher", "lower"]
Fate = Literal["class", "same", "apart", "missing", "drop"]
"""What a label is read as, under the name of the public option `fate`."""
YesOrNo = Literal["auto", "yes", "no"]
Text = Annotated[str, Field(max_length=250)]


class Answer(NamedTuple):
    """What becomes of one label of one column."""

    column: str
    label: str
    fate: Fate
    same_as: str = ""

    def written(self) -> str:
        return json.dumps(self if self.same_as else self[:3], ensure_ascii=False)


def _answer(value: object) -> object:
    try:
        parts = json.loads(value) if isinstance(value, str) else value
    except ValueError, RecursionError:
        raise Problem("invalid") from None
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise Problem("invalid")
    if len(parts) not in (3, 4) or parts[2] not in get_args(Fate):
        raise Problem("not_a_choice", choices=", ".join(get_args(Fate)))
    return Answer(*parts)


def _as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _without_blanks(value: object) -> list[object]:
    return [item for item in _as_list(value) if item not in ("", None)]


def _blanks_as_none(value: object) -> list[object]:
    return [None if isinstance(x, str) and not x.strip() else x for x in _as_list(value)]


Repeated = Annotated[list[T], BeforeValidator(_without_blanks)]
EachModel = Annotated[list[T | None], BeforeValidator(_blanks_as_none)]
"""One value for all models, or one for each, where a blank leaves the default."""
WrittenAnswer = Annotated[Answer, BeforeValidator(_answer), WithJsonSchema({"type": "string"})]


class ModelSettings(NamedTuple):
    threshold: Decimal | None
    direction: Direction | None
    tuned: bool | None


OF_EACH_MODEL = ("kind", "threshold", "direction", "tuned")


class CaseOptions(IntervalChoices):
    keeps_spare_settings: ClassVar[bool] = False
    """Whether a named model's setting may wait for its use, as on a page, and is not refused."""

    kind: EachModel[Kind] = Field([], description="What a predicted column holds.")
    threshold: EachModel[DecimalField] = Field([], description="0.5 for scores within 0 to 1.")
    direction: EachModel[Direction] = Field([], description="Which scores are positive.")
    tuned: EachModel[bool] = Field([], description="The threshold was chosen on these same data.")
    tune: Tune = Field(
        "", description="Pick thresholds by mcc, youden, sensitivity:0.9 or specificity:0.9."
    )
    settings_for: Repeated[Text] = Field([], description="The model that each of those is for.")
    second: Text = Field("", description="The model that the others are compared with.")
    second_kind: Kind = Field("auto", description="Its kind.")
    second_threshold: DecimalField | None = Field(None, description="Its threshold.")
    positive: Text = Field("", description="The positive class.")
    sets: YesOrNo = Field("auto", description="Whether a case has several labels.")
    renumber: YesOrNo = Field("auto", description="Whether predicted class numbers are off by one.")
    unanswered: Literal["omit", "wrong"] = Field("omit", description="Rows with no prediction.")
    fate: Repeated[WrittenAnswer] = Field([], description="JSON: column, label, and its fate.")
    na: Literal["ask", "missing", "class"] = Field("ask", description="NA or None beside words.")
    unlabelled: Literal["ask", "missing", "class"] = Field("ask", description="Codes such as -1.")
    stray: Literal["ask", "drop", "keep"] = Field("ask", description="Totals and other odd rows.")
    merge: Literal["ask", "yes", "no"] = Field("ask", description="Labels such as c and C.")

    @property
    def names_one_model(self) -> bool:
        """Then `second` adds another, and a single kind or threshold is the first one's alone."""
        return False

    def refuse_what_needs_scores(
        self, models: Sequence[str], settings: Sequence[ModelSettings], unscored: Mapping[str, bool]
    ) -> None:
        """One threshold for all is for those that have scores. One for each must suit each.

        `unscored` says of each model without scores whether it has a column for each class.
        """
        for field in (
            () if self.keeps_spare_settings and self.settings_for else ("threshold", "direction")
        ):
            given = [
                x
                for x, own in zip(models, settings, strict=True)
                if getattr(own, field) is not None
            ]
            refused = [name for name in given if name in unscored]
            is_for_all = len(getattr(self, field)) == 1 and not self.settings_for
            if refused and not (is_for_all and len(refused) < len(given)):
                code = "threshold_of_classes" if unscored[refused[0]] else "needs_scores"
                raise Problem(code, field, column=refused[0])
        if self.tune and not self.keeps_spare_settings:
            scored = [x for name, x in zip(models, settings, strict=True) if name not in unscored]
            if not scored:
                raise Problem("needs_scores", "tune", column=models[0])
            if all(own.threshold is not None for own in scored):
                raise Problem("tune_or_threshold", "tune")

    def kinds_of(self, columns: Sequence[str]) -> list[Kind]:
        """In long format the models share a column, and so a kind."""
        is_only_the_firsts = len(self.kind) == 1 and self.names_one_model
        kinds = self._for_each("kind", columns)
        for place in self._places_of_second(columns):
            if self.second_kind != "auto" or is_only_the_firsts:
                kinds[place] = self.second_kind
        return [kind or "auto" for kind in kinds]

    def settings_of(self, models: Sequence[str], columns: Sequence[str]) -> list[ModelSettings]:
        """`columns` are those of predictions: the same as `models`, except in long format."""
        for name in () if self.keeps_spare_settings else self.settings_for:
            if name not in (*models, *columns):
                raise Problem("not_a_choice", "settings_for", choices=listed(models))
        thresholds = self._for_each("threshold", models)
        is_only_the_firsts = len(self.threshold) == 1 and self.names_one_model
        is_only_the_firsts &= models == columns and not self.settings_for
        for place in self._places_of_second(models):
            if self.second_threshold is not None or is_only_the_firsts:
                thresholds[place] = self.second_threshold
        others = (self._for_each(name, models) for name in ("direction", "tuned"))
        return [*map(ModelSettings, thresholds, *others, strict=True)]

    def proposing(self, field: str, values: Mapping[str, str], models: Sequence[str]) -> Proposal:
        """The fields that give some of the models a setting, and leave the others theirs."""
        names = [*dict.fromkeys([*self.settings_for, *models])] if self.settings_for else models

        def written(field: str) -> list[str]:
            return ["" if x is None else str(x) for x in self._for_each(field, names)]

        own = [values.get(name, old) for name, old in zip(names, written(field), strict=True)]
        if not self.settings_for:
            return {field: own}
        kept = {name: written(name) for name in OF_EACH_MODEL if getattr(self, name)}
        return kept | {field: own, "settings_for": [*names]}

    def _for_each(self, field: str, names: Sequence[str]) -> list[Any]:
        """One value is for all; otherwise they go by `settings_for`, or else in order."""
        values, order = getattr(self, field), self.settings_for or names
        if len(values) <= 1 and not self.settings_for:
            return (values or [None]) * len(names)
        if values and len(values) != len(order):
            raise Problem("one_for_each_model", field, found=len(values), expected=len(order))
        return [*map(dict(zip(order, values, strict=False)).get, names)]

    def _places_of_second(self, names: Sequence[str]) -> list[int]:
        if not self.second or len(names) < 2:
            return []
        same = [at for at, name in enumerate(names) if text_key(name) == text_key(self.second)]
        return same or [len(names) - 1] * self.second.isdigit()
