"""What the JSON API accepts. A JSON body may hold no unknown field; a query, like a link, may."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...options.counts import CompareOptions, FourCounts, MatrixOptions, ReplyOptions
from ...options.fields import ShareField, WholeField
from ...options.reconstruction import ReportedFigures
from ...options.results import LevelOption
from ...teaching.examples import OPENING

_BUILT_AT_ONCE = ConfigDict(defer_build=False)
"""FastAPI warns about its own wrapping of a model whose validator is built late."""


def _body(**example: object) -> ConfigDict:
    examples: dict[str, Any] = {"examples": [example]}
    return _BUILT_AT_ONCE | ConfigDict(extra="forbid", json_schema_extra=examples)


class InLanguage(BaseModel):
    lang: str = Field("", description="Language of the sentences; else Accept-Language.")


class ResultRequest(InLanguage, ReplyOptions):
    detail: Literal["full", "simple"] = Field("full", description="`simple` gives the MCC alone.")


class MccQuery(ResultRequest, FourCounts):
    model_config = _BUILT_AT_ONCE


class MccRequest(MccQuery):
    model_config = _body(**OPENING.cells)


class Rates(BaseModel):
    sensitivity: ShareField
    specificity: ShareField
    prevalence: ShareField
    n: WholeField = Field(description="Number of cases.")


class RatesQuery(ResultRequest, Rates):
    model_config = _BUILT_AT_ONCE


class RatesRequest(RatesQuery):
    model_config = _body(sensitivity=0.9, specificity=0.8, prevalence=0.1, n=250)


class ModelCounts(FourCounts, extra="forbid"):
    pass


class CompareRequest(InLanguage, CompareOptions):
    model_config = _body(paired=[40, 10, 3, 2, 35, 5, 4, 6])
    a: ModelCounts | None = CompareOptions.model_fields["a"]  # type: ignore[assignment]
    b: ModelCounts | None = CompareOptions.model_fields["b"]  # type: ignore[assignment]


class MulticlassRequest(InLanguage, LevelOption, MatrixOptions):
    model_config = _body(matrix=[[20, 2, 0], [3, 10, 1], [0, 1, 2]], labels=["a", "b", "c"])


class ReconstructRequest(InLanguage, ReportedFigures):
    model_config = _body(n=110, accuracy="92.7%", precision="96.9%", recall="95.0%")
