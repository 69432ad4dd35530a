"""What becomes of each label, as rows of controls: those in doubt, and the rest."""

from dataclasses import dataclass

from ...explain.language import Language, message
from ...options.cases import Answer
from ...reading.files.labels.doubts import possible_answers
from ...reading.files.plan import Label
from ...reading.files.planning import Draft
from .selects import Select

_LABELS_SHOWN, _CLASSES_OFFERED = 60, 20
_FATES = {
    "class": message("A class"),
    "apart": message("A class of its own"),
    "missing": message("A missing value"),
    "drop": message("Not a case: leave the row out"),
}


@dataclass(frozen=True, slots=True)
class LabelRow:
    label: Label
    select: Select


class LabelChoices:
    def __init__(self, draft: Draft, answers: list[Answer], lang: Language) -> None:
        self.draft, self.lang = draft, lang
        self._given = {(x.column, x.label): x for x in answers}
        # A label that has been answered keeps its place among the doubted ones.
        in_doubt = [
            x for x in draft.labels if self._key(x) in draft.doubted or self._key(x) in self._given
        ]
        doubted = sorted(in_doubt, key=lambda x: -x.count)[:_LABELS_SHOWN]
        keys = {*map(self._key, in_doubt)}
        settled = [x for x in draft.labels if self._key(x) not in keys][:_LABELS_SHOWN]
        self.doubted, self.settled = ([*map(self._row, x)] for x in (doubted, settled))
        self.more_doubted = len(in_doubt) - len(doubted)
        self.more_settled = len(draft.labels) - len(in_doubt) - len(settled)
        shown = {*map(self._key, doubted)}
        self.carried = [x.written() for key, x in self._given.items() if key not in shown]
        """Answers about labels that are not on the page."""

    @staticmethod
    def _key(label: Label) -> tuple[str, str]:
        return label.column, label.text

    def _row(self, label: Label) -> LabelRow:
        say, roles, plan = self.lang.say, self.draft.roles, self.draft.plan
        is_score = bool(roles and label.column in roles.score_columns())
        doubted, given = self.draft.doubted.get(self._key(label)), self._given.get(self._key(label))
        answers = possible_answers(doubted or label, is_score)
        own = plan.name_of(label) if plan else None
        if plan and not is_score:
            classes = plan.groups if label.column == plan.roles.group else plan.classes
            others = [
                x for x in classes[:_CLASSES_OFFERED] if x and x != own and not plan.roles.sets
            ]
            answers += [Answer(label.column, label.text, "same", name) for name in others]
            if own and own != label.text.strip():
                answers.append(Answer(label.column, label.text, "apart"))
        options = {x.written(): self._words(x) for x in (*answers, *filter(None, [given]))}
        first = say("Automatic")
        if not given:
            applied = self._words(Answer(label.column, label.text, label.fate, label.same_as))
            applied = say("“{name}”", name=own) if own and not doubted else applied
            first = (
                say("{value} (proposed)", value=applied)
                if doubted
                else say("{value} (automatic)", value=applied)
            )
        return LabelRow(
            label,
            Select(label.text, [("", first), *options.items()], given.written() if given else ""),
        )

    def _words(self, answer: Answer) -> str:
        if answer.fate == "same":
            return self.lang.say("The same as “{name}”", name=answer.same_as)
        return self.lang.say(_FATES[answer.fate])
