"""Keyword arguments to validated options, and every refusal to one kind of error."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, ValidationError

from ..explain.formatter import Formatter
from ..explain.language import negotiate
from ..explain.problems import explain_problem
from ..options.results import Wording
from ..options.validation import problems_of
from ..problem import Problem, Problems

ArrayLike = Iterable[Any]


class InputError(ValueError):
    """Input that is bad or ambiguous. Its text is the message that the site gives.

    Attributes
    ----------
    field : str
        The argument that is at fault, or that answers the question.
    code : str
        The kind of fault, as `type` in the API.
    answers : sequence of str
        For a question, values of `field` that settle it.
    fates : sequence of str
        For a question about one label, values of ``fate`` that settle it and no other.
    proposal : dict
        For a question about a file, the keywords that accept its best reading in one step.
    reading : str
        That reading, in words.
    questions : list of InputError
        This one, and any others that are asked together with it.
    """

    def __init__(
        self,
        text: str,
        field: str = "",
        code: str = "",
        answers: Sequence[str] = (),
        fates: Sequence[str] = (),
    ) -> None:
        super().__init__(text)
        self.field, self.code, self.answers, self.fates = field, code, answers, fates
        self.proposal: dict[str, str | list[str]] = {}
        self.reading = ""
        self.questions = [self]


@contextmanager
def input_errors(
    options: dict[str, Any], arguments: Mapping[str, str] | None = None
) -> Iterator[Formatter]:
    """Takes `lang` and `digits` out of the options, and words any refusal in that language.

    `arguments` has the caller's names for fields that the API calls otherwise.
    """
    wording = {name: options.pop(name) for name in Wording.model_fields if name in options}
    lang = negotiate(str(wording.get("lang") or ""), "")
    try:
        yield Formatter(lang, validated(Wording, wording).digits)
    except Problem as problem:
        names = arguments or {}
        errors = [
            InputError(
                explain_problem(x, lang), names.get(x.field, x.field), x.code, x.answers, x.fates
            )
            for x in problem.each
        ]
        errors[0].questions, errors[0].proposal = errors, {**problem.proposal}
        if problem.field:
            errors[0].add_note(f"argument: {errors[0].field}")
        raise errors[0] from None


def validated[OptionsModel: BaseModel](
    model: type[OptionsModel], values: Mapping[str, Any]
) -> OptionsModel:
    """None leaves an option at its default."""
    given = {name: value for name, value in values.items() if value is not None}
    try:
        return model.model_validate(given, extra="forbid")
    except ValidationError as refused:
        raise Problems(problems_of(refused)) from None
