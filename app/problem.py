"""Why an input was refused, as a code that `explain` turns into a sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

Proposal = Mapping[str, str | list[str]]
"""Fields as a form sends them, with a list for one that repeats."""


class Problem(ValueError):
    """A fault in the input, or a question about it. `field` is what corrects or answers it."""

    def __init__(self, code: str, field: str = "", **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.answers: Sequence[str] = details.pop("answers", ())
        """Of a question: the values of `field` that settle it."""
        self.fates: Sequence[str] = details.pop("fates", ())
        """Of a question about one label: values of `fate` that settle it alone."""
        self.proposal: Proposal = details.pop("proposal", {})
        """Of a question: the fields that accept its likeliest answer."""
        self.details = details

    @classmethod
    def choice(cls, code: str, field: str, answers: Sequence[str], **details: Any) -> Problem:
        """A question whose first answer is the one proposed."""
        return cls(code, field, answers=answers, proposal={field: answers[0]}, **details)

    def at(self, field: str) -> Problem:
        proposal = {field: self.proposal[self.field]} if self.field in self.proposal else {}
        asked = {"answers": self.answers, "fates": self.fates, "proposal": proposal}
        return Problem(self.code, field, **asked, **self.details)

    @property
    def each(self) -> Sequence[Problem]:
        return [self]


class Problems(Problem):
    """Several questions, which are asked together. The first carries the proposal for all."""

    def __init__(self, problems: Sequence[Problem], proposal: Proposal | None = None) -> None:
        super().__init__(problems[0].code, problems[0].field)
        self.details, self.proposal = problems[0].details, proposal or {}
        self._problems = [problem.at(problem.field) for problem in problems]
        for problem in self._problems:
            problem.proposal = self.proposal if problem is self._problems[0] else {}

    @property
    def each(self) -> Sequence[Problem]:
        return self._problems


def listed(names: Sequence[str], most: int = 12) -> str:
    """Names for a message, which must stay short whatever the input."""
    shown = [name[:60] for name in names[:most]]
    return ", ".join([*shown, "…"] if names[most:] else shown)
