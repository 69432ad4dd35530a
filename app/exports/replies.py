"""The JSON that the API answers with, declared for OpenAPI. A test holds every reply to it."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Number = float | None
Whole = Annotated[str, Field(description="A whole number that can pass 2^53.")]


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class Cells(Reply):
    """Fractions only with sampling weights."""

    tp: int | float
    tn: int | float
    fp: int | float
    fn: int | float


class Interval(Reply):
    low: float
    high: float
    level: float
    method: str
    undefined_replicates: int = 0
    """Given for the bootstrap."""


class Metric(Reply):
    value: Number
    low: Number
    high: Number
    """Null beside a `low` means no upper limit."""
    method: str | None
    infinite: bool
    reason: str | None
    """Why there is no value."""


class Estimate(Reply):
    mcc: Number
    """Null where it is undefined."""
    undefined_reason: str | None
    interval: Interval | None


class Steps(Reply):
    numerator: str
    denominator_squared: str
    denominator: float


class Worked(Estimate):
    no_interval_reason: str | None
    n: Whole
    steps: Steps
    interpretation: list[str]
    """Sentences, the headline first."""
    metrics: dict[str, Metric]


class TwoClasses(Worked):
    counts: Cells
    p_value: Number
    """Fisher's one-sided exact test that the classifier is better than chance."""
    p_value_exact: bool | None
    no_p_value_reason: str | None
    tuned: bool
    positive: str
    negative: str


class Rounded(Reply):
    exact: float
    rounded: int


class CountsReply(TwoClasses):
    cost_per_case: dict[str, float] | None
    at_population: dict[str, Number] | None = None
    """With `population`."""
    cases_needed: str | None = None
    """With `width`."""
    intervals: dict[str, Interval | None] = {}
    """With `all_methods`."""
    rounding: dict[str, Rounded] = {}
    """From rates: how each count was rounded."""


class SimpleReply(Reply):
    """With `detail=simple`."""

    mcc: Number


class OneClass(Estimate):
    label: str
    counts: Cells
    metrics: dict[str, Metric]


class MulticlassReply(Worked):
    classes: list[OneClass]
    """Each against the rest."""


class Side(Estimate):
    counts: Cells | None = None


class CompareReply(Reply):
    a: Side
    b: Side
    difference: Number
    """A minus B."""
    interval: Interval | None
    conclusion: str
    at_one_prevalence: dict[str, Number] | None = None
    """For separate test sets whose prevalences differ much: `prevalence`, `a` and `b`."""
    paired: list[int] | None = None
    correlation: Number = None
    mcnemar_p: Number = None
    mcnemar_exact: bool | None = None


class Range(Reply):
    count: int | None
    """Null when there are too many to count."""
    mcc_low: Number
    mcc_high: Number
    exact: bool
    """If false, the range is an outer bound."""


class Matrices(Range):
    tables: list[Cells]
    """The first 100."""


class ReconstructReply(Matrices):
    consistent: bool | None
    """Null if undecided."""
    interval: Interval | None
    """Spans the matrices' confidence intervals."""
    rounding: Literal["nearest", "cut"]
    if_cut: Range
    conflict: list[str]
    other_class: Matrices | None
    """If none fits, those that do with the other class as positive."""
    interpretation: list[str]
    innocent_causes: list[str]


class Health(Reply):
    status: Literal["ok"]


class OEmbed(Reply):
    version: str
    type: str
    title: str
    provider_name: str
    provider_url: str
    html: str
    width: int
    height: int


class Fault(Reply):
    loc: list[str | int]
    field: str
    """The field that is at fault or that answers the question. Empty if it is no field's fault."""
    type: str
    msg: str
    answers: list[str] = []
    """Values of that field that settle the question."""
    fates: list[str] = []
    """For a question about one label: values of `fate` that settle it and no other."""
    proposal: dict[str, str | list[str]] = {}
    """In the first fault alone: fields that, added to the request, accept the best reading."""


class Refusal(Reply):
    detail: list[Fault]
