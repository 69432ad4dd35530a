"""The option that names a rule for picking a threshold."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from ..problem import Problem
from ..text.numbers import read_decimal
from .fields import group_mark_of

PLAIN_RULES, RULES_WITH_A_TARGET = ("mcc", "youden"), ("sensitivity", "specificity")


def _tidied(text: str, info: ValidationInfo) -> str:
    kind, *target = re.split(r"\s*[:=\s]\s*", text.strip().lower(), maxsplit=1)
    if not target and kind in ("", *PLAIN_RULES):
        return kind
    if kind not in RULES_WITH_A_TARGET or not target:
        examples = (*PLAIN_RULES, *(f"{rule}:0.9" for rule in RULES_WITH_A_TARGET))
        raise Problem("not_a_choice", choices=", ".join(examples))
    if not target[0]:
        raise Problem("not_a_share")
    share = read_decimal(target[0], group_mark_of(info))
    if not 0 < share <= 1:
        raise Problem("not_a_share")
    return f"{kind}:{float(share)!r}"


Tune = Annotated[str, Field(max_length=60), AfterValidator(_tidied)]
