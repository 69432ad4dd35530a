"""How a file is to be read. `propose` makes a Plan; `read` follows one and guesses nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ...options.cases import Direction, Fate
from ...options.files import Quotes
from ...stats.thresholds import ThresholdRule
from ...text.patterns import WILDCARD

Role = Literal[
    "truth", "predicted", "split", "model", "run", "dataset", "count", "weight", "cluster"
]
Reason = Literal[
    "known_tool", "heading", "values", "second_file", "named_after", "for_each_class",
    "same_values", "has_scores", "marks_errors", "same_classes", "probabilities", "agrees",
    "only_one", "other_labels", "feature", "bookkeeping", "a_truth", "of_labels", "confidence",
    "runner_up", "other_task", "same_cases", "tabulated", "one_truth_each", "ids_repeat",
]  # fmt: skip
"""Why a column was given a role, or none."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the rows and cells of a text are."""

    separator: str
    """A space stands for any run of blanks."""
    quotes: Quotes
    headings: list[str]
    header_line: int | None
    preamble: int
    """Lines before the first row, the header among them."""
    optional_column: int | None = None
    """Among spaced columns, the one that a short row lacks."""
    trusts_quotes: bool = False
    """Whether a quoted cell may hold what looks like rows."""


@dataclass(frozen=True, slots=True)
class Prediction:
    """The columns of one model or, in long format, of all."""

    name: str
    labels: str | None = None
    scores: str | None = None
    scores_by_class: Mapping[str, str] = field(default_factory=dict)
    """Score columns that name a class. The positive class's takes the place of `scores`."""

    @property
    def score_columns(self) -> list[str]:
        return [*filter(None, (self.scores, *self.scores_by_class.values()))]

    @property
    def has_scores(self) -> bool:
        return bool(self.score_columns)


@dataclass(frozen=True, slots=True)
class Roles:
    """What each used column is for."""

    truth: str
    predictions: list[Prediction]
    group: str | None = None
    cluster: str | None = None
    count: str | None = None
    weight: str | None = None
    split: str | None = None
    model: str | None = None
    run: str | None = None
    dataset: str | None = None
    pair_by: tuple[str, ...] = ()
    """In long format: the id, and the repeat if there is one."""
    case_id: str | None = None
    """When tuning: an id that shows whether the parts have cases in common."""
    highest_of: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Label columns that are derived: the class of whichever of their columns is highest."""
    truth_is_a_guess: bool = False
    """Whether it was chosen by its values alone."""
    passed_over: tuple[str, ...] = ()
    """Columns that may be further models, but were not taken for any."""
    pooled: tuple[str, ...] = ()
    """Columns that seem to part the rows into data sets, which are pooled all the same."""
    alike: tuple[str, ...] = ()
    """Columns such as a site, whose rows may well be alike but are taken as independent."""
    reasons: Mapping[str, Reason] = field(default_factory=dict, repr=False)
    sets: bool = False
    """Whether a cell holds a set of labels."""
    wide_labels: tuple[str, ...] = ()
    """For several labels a case, in a column each: these stand in for the wildcard in names."""

    def columns_of(self, name: str | None) -> list[str]:
        if name is None:
            return []
        return [name.replace(WILDCARD, label) for label in self.wide_labels] or [name]

    @property
    def predictions_a_row(self) -> int:
        return len(self.predictions) * max(1, len(self.wide_labels))

    def class_columns(self) -> list[str]:
        """The truth's, then those of predicted labels."""
        names = [self.truth, *(one.labels for one in self.predictions)]
        return [column for name in names for column in self.columns_of(name)]

    def score_columns(self) -> list[str]:
        named = (x for one in self.predictions for x in one.score_columns)
        return list(dict.fromkeys(column for name in named for column in self.columns_of(name)))

    def families(self) -> dict[str, list[str]]:
        """The columns of each truth or model that has several under one name."""
        names = [self.truth, *(one.name for one in self.predictions)]
        found = {x: [*self.highest_of.get(x, self.columns_of(x))] for x in names}
        found |= {x.name: x.score_columns for x in self.predictions if not (x.labels or x.scores)}
        return {name: columns for name, columns in found.items() if len(columns) > 1}

    def used(self) -> Iterator[str]:
        for name in (*self.class_columns(), *self.score_columns()):
            yield from self.highest_of.get(name, [name])
        others = self.group, self.cluster, self.count, self.weight, self.split, self.model
        yield from filter(None, (*others, self.run, self.dataset, self.case_id, *self.pair_by))


@dataclass(frozen=True, slots=True)
class Label:
    """One distinct text of one used column, and what becomes of it."""

    column: str
    text: str
    count: int
    fate: Fate = "class"
    same_as: str = ""
    place: int | None = None
    """The number of its class or group, if it has one."""
    doubt: Literal["", "na", "unlabelled", "stray", "merge"] = ""
    """While it awaits an answer: the option that answers all of its kind."""
    likely: Fate = "missing"
    """While it awaits an answer: the one that is proposed."""


@dataclass(frozen=True, slots=True)
class ModelPlan:
    name: str
    prediction: Prediction
    rows_of: tuple[int, ...] | None = None
    """In long format, the numbers of its spellings in the model column."""
    threshold: float | None = None
    direction: Direction | None = None
    """As the user gave it. `lower` is what applies."""
    lower: bool = False
    tuned: bool | None = None
    rule: ThresholdRule | None = None

    @property
    def uses_labels(self) -> bool:
        """Of a model that has both, a threshold or a rule for one puts the scores in charge."""
        has_scores = self.prediction.scores and (self.threshold is not None or self.rule)
        return bool(self.prediction.labels) and not has_scores


@dataclass(frozen=True, slots=True)
class Plan:
    roles: Roles
    labels: list[Label]
    classes: list[str]
    """Of two, the positive one is first. Of sets, the labels that a case may have."""
    groups: list[str]
    models: list[ModelPlan]
    part: str | None = None
    unanswered_as_wrong: bool = False
    tuning_part: str | None = None
    """Where rules pick the thresholds. Without one, they are cross-fitted."""

    def name_of(self, label: Label) -> str | None:
        """The class or group that a label counts as."""
        names = self.groups if label.column == self.roles.group else self.classes
        return None if label.place is None else names[label.place]
