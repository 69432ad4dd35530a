"""The plan as controls. Each shows what was applied, and is blank until the user changes it."""

import json
from typing import Any, get_args

from ...analysis.evaluation import Evaluation
from ...explain.datasets import report_of
from ...explain.file_reading import account_lines, describe_reading
from ...explain.formatter import Formatter
from ...explain.language import message
from ...explain.roles import in_brief
from ...explain.tuning import RULE_NAMES
from ...options.cases import OF_EACH_MODEL
from ...options.files import NO_COLUMN, Encoding
from ...options.tuning import RULES_WITH_A_TARGET
from ...problem import Problem
from ...reading.files.planning import Draft
from ...reading.files.reader import FileEvaluation
from ...reading.files.sources.joined import JoinedTable
from ...reading.files.sources.layout import SEPARATORS
from ..form import Form
from .file_columns import column_cards, role_options
from .file_labels import LabelChoices
from .file_models import model_rows
from .selects import Options, Select, as_options, select_for

_YES_OR_NO = {"yes": message("Yes"), "no": message("No")}
_FIXED: dict[str, tuple[str, dict[str, str]]] = {
    "sets": (message("A case can have several labels"), _YES_OR_NO),
    "unanswered": (
        message("Cases with no prediction"),
        {"omit": message("Leave them out"), "wrong": message("Count them as wrong")},
    ),
    "renumber": (message("Renumber the predictions"), _YES_OR_NO),
    "header": (message("Header row"), _YES_OR_NO),
    "truth_header": (message("Header row"), _YES_OR_NO),
    "row_names": (message("The first column has no heading"), _YES_OR_NO),
    "separator": (
        message("Separator"),
        {
            "comma": message("Comma"),
            "semicolon": message("Semicolon"),
            "tab": message("Tab"),
            "pipe": message("Vertical bar"),
            "space": message("Spaces"),
        },
    ),
    "quotes": (
        message("Quoted cells"),
        {
            "double": message("May span lines"),
            "backslash": message("May span lines, with backslash escapes"),
            "line": message("End with their line"),
        },
    ),
    "decimal": (message("Decimal mark"), {"point": message("Point"), "comma": message("Comma")}),
    "ragged": (message("Rows with too many or too few cells"), {"drop": message("Leave them out")}),
}
_ALL_OF_THESE = message("All of these")
_MISSING_OR_CLASS = {"missing": message("A missing value"), "class": message("A class")}
_FIXED |= {
    "stray": (_ALL_OF_THESE, {"drop": message("Leave them out"), "keep": message("A class")}),
    "na": (_ALL_OF_THESE, _MISSING_OR_CLASS),
    "unlabelled": (_ALL_OF_THESE, _MISSING_OR_CLASS),
    "merge": (_ALL_OF_THESE, {"yes": message("One class"), "no": message("A class of its own")}),
}
_OF_THE_LABELS = ("stray", "na", "unlabelled", "merge")
_OF_EACH_FILE = (("sheet", "header", "id"), ("truth_sheet", "truth_header", "truth_id"))
_OF_THE_FORMAT = ("separator", "quotes", "decimal", "encoding", "row_names")
_OF_THE_INTERVALS = ("level", "digits", "method", "proportion")


class FileReading:
    """How the file was read, in words."""

    def __init__(self, found: FileEvaluation, formatter: Formatter) -> None:
        self.sentences = describe_reading(found, report_of(found.evaluation, formatter))
        self.account = account_lines(found.account, formatter.lang)
        self.lines, self.counts_lines = found.account.lines, found.table.counts_lines


class FileChoices:
    def __init__(
        self, draft: Draft, form: Form[Any], questions: list[Problem], found: FileEvaluation | None
    ) -> None:
        self.draft, self.form, self.lang, self.found = draft, form, form.lang, found
        self.asked = {question.field: question for question in questions}
        self.proposal = {name: x for question in questions for name, x in question.proposal.items()}
        self.files = column_cards(draft, form.state, self.lang)
        self.role_options = role_options(self.lang)
        self.labels = LabelChoices(draft, form.state.fate, self.lang)
        self.model_rows = model_rows(
            draft,
            form,
            found.evaluation if found and isinstance(found.evaluation, Evaluation) else None,
            self.proposal,
        )
        self.brief = in_brief(draft.roles, draft.plan, self.lang) if draft.roles else []
        self.selects = self._of_the_cases() | self._of_the_files() | self._with_fixed_options()
        self.selects |= self._of_the_tuning()

    def selects_of(self, part: str | int) -> list[str]:
        """Each is drawn once: with the questions, with its file, or with the labels or format."""
        homes = {
            0: _OF_EACH_FILE[0],
            1: _OF_EACH_FILE[1],
            "labels": _OF_THE_LABELS,
            "format": _OF_THE_FORMAT,
            "tuning": ("tune_rule", "tune_on"),
        }

        def home(name: str) -> object:
            usual = next((part for part, names in homes.items() if name in names), "cases")
            is_placed = usual in ("labels", "tuning") or usual in range(len(self.files))
            return "questions" if name in (*self.asked, *self.proposal) and not is_placed else usual

        has_no_place = part == "format" and not self.files
        return [x for x in self.selects if home(x) == part or (has_no_place and home(x) in (0, 1))]

    @property
    def drawn(self) -> set[str]:
        """The fields that have a control, whatever else the state holds."""
        always = {"fate", "focus", "dataset_focus", "with_scores", *_OF_THE_INTERVALS}
        if self.form.state.method == "bootstrap":
            always |= {"replicates", "seed"}
        return {*self.selects, *always, *((*OF_EACH_MODEL, "settings_for") * bool(self.model_rows))}

    @property
    def asks_about_models(self) -> bool:
        fields = {*OF_EACH_MODEL, "second_kind", "second_threshold", "tune", "tune_on"}
        return bool(fields & {*self.asked, *self.proposal})

    @property
    def shown_roles(self) -> str:
        """In the order of the menus, of which the folded ones come last in each file."""
        cards = (x for file in self.files for x in sorted(file, key=lambda x: x.is_folded))
        return json.dumps({card.name: card.role for card in cards})

    @property
    def written_proposal(self) -> str:
        """With its settings in the order of the rows that show them."""
        proposal = dict(self.proposal)
        named = proposal.pop("settings_for", None)
        for field in proposal.keys() & OF_EACH_MODEL:
            names = named or [x.name for x in self.model_rows if field != "kind" or x.kind]
            by_name = dict(zip(names, proposal[field], strict=False))
            proposal[field] = [by_name.get(row.name, "") for row in self.model_rows]
        return json.dumps(proposal)

    def settings_in_force(self) -> dict[str, list[Any]]:
        """Without those that only wait for their model to be chosen again."""
        state = self.form.state
        rows = [
            x for x in self.model_rows if any(x.typed[f] and x.applies(f) for f in OF_EACH_MODEL)
        ]
        found: dict[str, list[Any]] = {"settings_for": [row.name for row in rows]}
        for field in OF_EACH_MODEL:
            by_name = dict(zip(state.settings_for, getattr(state, field), strict=False))
            found[field] = [by_name.get(row.name) if row.applies(field) else None for row in rows]
        return {
            name: x if any(value is not None for value in x) else [] for name, x in found.items()
        }

    def _select(self, name: str, label: str, options: Options, applied: object = None) -> Select:
        if is_open := name in self.asked or name in self.proposal:
            applied = self.proposal.get(name)
        state = self.form.state
        chosen = getattr(state, name) if name in state.model_fields_set else None
        return select_for(self.lang, label, options, chosen, applied, is_open)

    def _answers(self, field: str) -> list[str]:
        return [*self.asked[field].answers] if field in self.asked else []

    def _of_the_cases(self) -> dict[str, Select]:
        plan, found = self.draft.plan, {}
        is_binary = plan and len(plan.classes) == 2 and not plan.roles.sets
        if classes := self._answers("positive") or (plan.classes if plan and is_binary else []):
            options = as_options(filter(None, classes))
            found["positive"] = self._select(
                "positive", message("Positive class"), options, classes[0]
            )
        others = self.found.other_parts if self.found else ()
        if parts := self._answers("part") or ([plan.part, *others] if plan and plan.part else []):
            found["part"] = self._select(
                "part", message("Part to evaluate"), as_options(parts), parts[0]
            )
        if plan and len(plan.models) > 2:
            names = as_options(model.name for model in plan.models)
            found["second"] = self._select("second", message("Compare the others with"), names)
        return found

    @property
    def _rule(self) -> tuple[str, str]:
        """As it was typed, since a target that is refused must stay to be corrected."""
        kind, _, target = str(self.form.typed.get("tune", "")).partition(":")
        return kind, self.lang.numbers.for_a_field(target)

    @property
    def tuning_target(self) -> str | None:
        kind, target = self._rule
        return target if kind in RULES_WITH_A_TARGET else None

    def _of_the_tuning(self) -> dict[str, Select]:
        say, plan, (rule, _) = self.lang.say, self.draft.plan, self._rule
        if not rule and not any(row.direction for row in self.model_rows):
            return {}
        rules = [("", say("By hand")), *((x, say(words)) for x, words in RULE_NAMES.items())]
        found = {"tune_rule": Select(say("Pick the threshold"), rules, rule)}
        others = [*self.found.other_parts] if self.found else self._answers("tune_on")
        if rule and others:
            parts = [
                *as_options(x for x in others if x != NO_COLUMN),
                (NO_COLUMN, say("These cases")),
            ]
            applied = (plan and plan.tuning_part) or NO_COLUMN
            found["tune_on"] = self._select("tune_on", message("Tune it on"), parts, applied)
        return found

    def _of_the_files(self) -> dict[str, Select]:
        draft, found = self.draft, {}
        joined = draft.table if isinstance(draft.table, JoinedTable) else None
        paired = next(iter(draft.roles.pair_by), None) if draft.roles else None
        ids = (joined.id, joined.truth_id) if joined else (paired, None)
        has_ids = draft.truth_table or "id" in self.asked or (draft.roles and draft.roles.model)
        each = (draft.opened, draft.first_table), (draft.truth_opened, draft.truth_table)
        for (opened, table), (sheet, _, id_field), applied in zip(
            each, _OF_EACH_FILE, ids, strict=True
        ):
            if len(opened.sheets) > 1 or sheet in self.asked:
                found[sheet] = self._select(
                    sheet, message("Sheet"), as_options(opened.sheets), opened.sheet
                )
            if table and has_ids:
                options = [(NO_COLUMN, self.lang.say("None")), *as_options(table.places)]
                found[id_field] = self._select(
                    id_field, message("Id that matches the rows"), options, applied or NO_COLUMN
                )
        if draft.opened.encoding or self.form.state.encoding or not draft.opened.format:
            options = as_options(get_args(Encoding))
            found["encoding"] = self._select(
                "encoding", message("Encoding"), options, draft.opened.encoding
            )
        return found

    def _with_fixed_options(self) -> dict[str, Select]:
        applied = self._applied()
        wanted = {*applied, *self.form.params, *self.asked.keys() - {*_OF_THE_LABELS}}
        if len(self.draft.doubted) > 1:
            wanted |= {label.doubt for label in self.draft.doubted.values()}
        return {
            name: self._select(
                name,
                label,
                [(x, self.lang.say(words)) for x, words in options.items()],
                applied.get(name),
            )
            for name, (label, options) in _FIXED.items()
            if name in wanted
        }

    def _applied(self) -> dict[str, object]:
        draft, applied = self.draft, dict[str, object]()
        if roles := draft.roles:
            applied["sets"] = "yes" if roles.sets or roles.wide_labels else "no"
            applied["unanswered"] = "omit"
        for name, opened in (("header", draft.opened), ("truth_header", draft.truth_opened)):
            if opened.format in ("text", "workbook"):
                applied[name] = opened.layout and ("yes" if opened.layout.header_line else "no")
        if draft.opened.format == "text":
            layout, names = draft.opened.layout, {mark: x for x, mark in SEPARATORS.items()}
            applied["separator"] = layout and names.get(layout.separator)
            applied["quotes"] = layout and layout.quotes
        if marks := {*draft.decimal_marks.values()}:
            applied["decimal"] = "comma" if marks == {","} else "point"
        return applied
