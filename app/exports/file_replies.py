"""The JSON that a file of predictions is answered with, declared for OpenAPI."""

from typing import Literal

from .replies import (
    Cells,
    CompareReply,
    Estimate,
    Interval,
    Metric,
    MulticlassReply,
    Number,
    Reply,
    TwoClasses,
    Whole,
)


class Cut(Reply):
    threshold: float
    counts: Cells
    mcc: Number
    sensitivity: Number
    specificity: Number


class Fitted(Reply):
    value: float
    low: Number
    high: Number


class Scores(Reply):
    roc_auc: Number
    roc_auc_se: Number
    roc_auc_interval: Interval | None
    average_precision: Number
    brier: Number
    calibration_slope: Fitted | None
    calibration_intercept: Fitted | None
    best_mcc: Number
    best_threshold: Number
    best: Cut | None
    """On these same cases, and so optimistic. `tune` picks a threshold honestly."""
    youden: Cut | None
    notes: list[str]


class Group(Estimate):
    name: str
    n: int
    metrics: dict[str, Metric]
    roc_auc: Number = None
    roc_auc_interval: Interval | None = None


class Runs(Reply):
    count: int
    mean: float
    sd: float
    values: list[float]
    """Each run's MCC. An undefined one counts as 0."""
    names: list[str]
    would_help: Literal["runs", "cases"]
    """More of which would narrow the interval most."""
    thresholds: list[float] = []
    """With `tune`."""


class HeldOut(Estimate):
    metrics: dict[str, Metric]


class Clusters(Reply):
    count: int
    design_effect: Number


class Unanswered(Reply):
    n: int
    mcc_if_wrong: Number
    mcc_if_omitted: Number


class ModelDetails(Reply):
    kind: Literal["labels", "scores"]
    threshold: Number = None
    direction: Literal["higher", "lower"] = "higher"
    scores: Scores | None = None
    tune: str = ""
    tuned_on: str | None = None
    """With `tune`: the part that the threshold was picked on, or null for these same cases."""
    held_out: HeldOut | None = None
    """Then, what to expect on new cases. Ranks and differences use it."""
    runs: Runs | None = None
    clusters: Clusters | None = None
    unanswered: Unanswered | None = None
    """Cases with no prediction."""
    groups: list[Group] = []
    group_mean: Number = None
    group_sd: Number = None
    labels: list[Group] = []
    """With several labels a case. The MCC is then the pooled one."""
    label_mean: Number = None


class Model(ModelDetails, Estimate):
    name: str
    n: Whole
    counts: Cells | None = None
    metrics: dict[str, Metric]
    tuned: bool
    best_rank: int = 1
    worst_rank: int = 1


class AreaDifference(Reply):
    difference: float
    interval: Interval | None


class Difference(Reply):
    a: str
    b: str
    difference: Number
    interval: Interval | None
    """Its level is raised so that all the differences hold together at the one asked for."""
    n: Whole
    roc_auc: AreaDifference | None = None


class Rows(Reply):
    used: int
    dropped: int
    first_dropped_lines: list[int]


class LeftOut(Reply):
    rows: int
    first_lines: list[int]


class Account(Reply):
    """`lines` is the sum of all the rest."""

    lines: int
    preamble: int
    used: int
    continued: int
    left_out: dict[str, LeftOut]


class Label(Reply):
    column: str
    label: str
    count: int
    fate: str
    read_as: str | None


class Plan(Reply):
    format: str
    encoding: str | None
    sheet: str | None
    separator: str | None
    header_line: int | None
    truth: str
    predicted: list[str]
    group: str | None
    model: str | None
    cluster: str | None
    run: str | None
    dataset: str | None
    count: str | None
    weight: str | None
    split: str | None
    part: str | None
    classes: list[str]
    labels: list[Label]
    """The first 200."""


class OtherPart(Estimate):
    part: str
    model: str
    n: int


class Unmatched(Reply):
    without_truth: int
    first_without_truth: list[str]
    without_prediction: int
    first_without_prediction: list[str]


class HowItWasRead(Reply):
    rows: Rows
    account: Account
    plan: Plan
    reading: list[str]
    other_parts: list[OtherPart] = []
    unmatched: Unmatched | None = None
    """With `truth_file`."""


class OfAFile(HowItWasRead, ModelDetails):
    models: list[Model]
    differences: list[Difference]
    verdict: list[str] = []
    comparison: CompareReply | None = None
    """For two models."""


class OnADataset(Model):
    """Its `name` is the data set's."""

    n: int  # type: ignore[assignment]


class MeanMcc(Reply):
    mcc: float
    interval: Interval | None


class OverDatasets(Estimate):
    """`mcc` is the mean over the data sets, with Student's interval."""

    n: Whole
    mean_rank: Number
    datasets: list[OnADataset]
    held_out: MeanMcc | None = None


class ModelOverDatasets(OverDatasets):
    name: str


class DifferenceOverDatasets(Reply):
    a: str
    b: str
    difference: Number
    interval: Interval | None
    """Student's, for the mean difference. The verdict is the test's alone."""
    n: Whole
    """Data sets that both models have."""
    wins: int
    ties: int
    losses: int
    p_value: float
    """Of the Wilcoxon signed-rank test."""
    p_adjusted: float
    """By Holm's method."""


class DatasetsFileReply(HowItWasRead, OverDatasets):
    """Its top level is the first model's result."""

    interpretation: list[str]
    models: list[ModelOverDatasets]
    differences: list[DifferenceOverDatasets]
    verdict: list[str]


class TwoClassFileReply(OfAFile, TwoClasses):
    """Its top level is the first model's result."""


class MulticlassFileReply(OfAFile, MulticlassReply):
    """Its top level is the first model's result."""
