"""pydantic's errors as this product's problems."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from ..problem import Problem, listed


def problem_of(error: Mapping[str, Any]) -> Problem:
    context = error.get("ctx", {})
    if isinstance(context.get("error"), Problem):
        found: Problem = context["error"]
        return found
    if error["type"] == "literal_error":
        return Problem("not_a_choice", choices=context["expected"].replace(" or ", ", "))
    if error["type"] == "extra_forbidden":
        return Problem("unknown_field", name=listed([str(error["loc"][-1])]))
    codes = {"missing": "missing", "json_invalid": "malformed_json"}
    return Problem(codes.get(error["type"], "invalid"))


def problems_of(refused: ValidationError) -> list[Problem]:
    return [problem_of(error).at(str(error["loc"][0])) for error in refused.errors()[:20]]
