"""Every reason for or against a column's role, as one table. No rule is a veto: they add up.

A rule is met when all of its `when` hold and none of its `unless`. A condition is a set of words,
one of which the heading must have, or a fact about the column: its own (`Column`), as a
prediction of one truth (`View`), or as a description of the rows (`Rows`).
"""

from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ....text import headings as says
from ..plan import Reason, Role
from .profile import PREDICTING, Column
from .rows import RowView
from .view import View

SURE, PROPOSED, PLAUSIBLE = 4, 3, 2
"""Points at which a role is taken unasked; is asked about and proposed; is only asked about."""
_CONCLUSIVE = -6

Condition = Set[str] | Callable[[Any, Column], object]


class Rule(NamedTuple):
    role: Role
    points: int
    reason: Reason
    when: list[Condition]
    unless: list[Condition] = []  # noqa: RUF012


def only(words: Set[str], besides: Set[str] = frozenset()) -> Condition:
    """The heading has one of the words, and no others but fillers and those `besides`."""
    allowed = says.FILLERS | besides
    return lambda _, column: column.says_only(words, allowed)


def its(attribute: str) -> Condition:
    return lambda _, column: getattr(column, attribute)


_CLAIMS = says.TRUTH | says.LABELS
_A_MODEL = says.MODELS | says.MODEL_WORDS
_NO_RESULT = says.FLAGS | says.BOOKKEEPING
_NO_SETTING = says.FOLDS | says.REPEATS | says.WITHIN_A_CASE
_NAMES_RUNS = only(says.REPEATS, says.IDS | says.FOLDS | {"random"})
_MAY_NUMBER_FOLDS = frozenset({"run", "trial", "iteration", "iter"})
_LABELS, _SCORES, _AGREES = View.holds_labels, View.holds_scores, View.agrees

RULES = (
    Rule("truth", 9, "known_tool", [View.is_a_tools_truth]),
    Rule("truth", 1, "heading", [says.TRUTH]),
    Rule("truth", 2, "heading", [says.ACTUAL | says.LABELS | says.OUTCOMES]),
    Rule("truth", 1, "heading", [only(says.TRUTH)], [says.ACTUAL]),
    Rule("truth", 2, "heading", [says.TRUTH | says.TARGETS], [its("specific_words")]),
    Rule("truth", 1, "heading", [says.CLASSES], [says.TRUTH | says.TARGETS, its("specific_words")]),
    Rule("truth", 3, "second_file", [View.is_from_the_truth_file]),
    Rule("truth", 2, "named_after", [View.has_a_namesake_model]),
    Rule("truth", 2, "same_classes", [View.has_its_words_predicted]),
    Rule("truth", 5, "for_each_class", [View.is_a_predicted_family]),
    Rule("truth", 3, "same_values", [View.respells_a_claimant], [its("is_plainly_the_truth")]),
    Rule("truth", -2, "heading", [View.has_a_plainer_rival], [says.TRUTH]),
    Rule("truth", -9, "heading", [says.PREDICTED]),
    Rule("truth", -5, "heading", [_A_MODEL | says.OUTPUTS], [says.ACTUAL]),
    Rule("truth", -2, "heading", [says.SCORES | says.FEATURES], [says.ACTUAL]),
    Rule("truth", -4, "heading", [_NO_RESULT], [_CLAIMS]),
    Rule("truth", -3, "values", [], [its("varies")]),
    Rule("truth", -4, "values", [its("is_fold")]),
    Rule("truth", -4, "same_values", [View.is_in_both_files]),
    Rule("truth", -6, "has_scores", [View.is_a_models_own_output], [says.ACTUAL]),
    Rule("truth", -9, "marks_errors", [View.marks_a_claimants_errors], [says.ACTUAL]),
    #
    Rule("predicted", 9, "known_tool", [View.is_a_tools_prediction]),
    Rule("predicted", 4, "heading", [says.PREDICTED]),
    Rule("predicted", 3, "heading", [says.MODELS], [says.PREDICTED]),
    Rule("predicted", 1, "heading", [says.MODEL_WORDS], [says.PREDICTED | says.MODELS]),
    Rule("predicted", -1, "feature", [View.has_many_features], [says.PREDICTED, _AGREES]),
    Rule("predicted", 2, "heading", [says.SCORES | says.OUTPUTS], [says.PREDICTED]),
    Rule("predicted", 1, "heading", [says.SCORES], [View.own_words]),
    Rule("predicted", 3, "heading", [only(says.LABELS), _LABELS, View.lacks_a_plain_prediction]),
    Rule("predicted", 2, "named_after", [View.is_named_after_the_truth]),
    Rule("predicted", 3, "named_after", [View.has_the_truth_files_heading]),
    Rule("predicted", 1, "same_classes", [_LABELS]),
    Rule("predicted", 1, "same_classes", [_LABELS, its("has_telling_classes")], [_AGREES]),
    Rule("predicted", 1, "probabilities", [its("is_probability")]),
    Rule("predicted", 3, "for_each_class", [its("members")]),
    Rule("predicted", 3, "has_scores", [View.has_named_scores]),
    Rule("predicted", 2, "agrees", [_AGREES]),
    Rule("predicted", 2, "agrees", [View.has_many_features, View.beats_every_named_model]),
    Rule("predicted", 1, "agrees", [View.is_associated_in_other_labels]),
    Rule("predicted", 1, "only_one", [View.has_no_likelier_rival]),
    Rule("predicted", -1, "other_labels", [says.PREDICTED], [_LABELS, _SCORES]),
    Rule("predicted", -2, "other_labels", [says.PREDICTED], [_LABELS, _SCORES, View.may_respell]),
    Rule("predicted", -2, "feature", [View.has_many_features], [View.is_headed_as_a_model]),
    Rule("predicted", -4, "feature", [says.FEATURES], [says.PREDICTED | says.MODELS]),
    Rule("predicted", -2, "feature", [], [its("varies"), PREDICTING]),
    Rule("predicted", -4, "bookkeeping", [only(_NO_RESULT)]),
    Rule("predicted", -5, "bookkeeping", [says.FLAGS | {"threshold"}, _SCORES], [View.ranks_well]),
    Rule("predicted", -1, "bookkeeping", [says.FLAGS | says.ANNOTATORS], [says.PREDICTED]),
    Rule("predicted", -9, "marks_errors", [View.marks_errors]),
    Rule("predicted", -6, "a_truth", [says.ACTUAL], [says.PREDICTED, View.scores_a_class]),
    Rule("predicted", -3, "same_values", [View.copies_the_truth], [PREDICTING]),
    Rule("predicted", -6, "same_values", [View.copies_the_truth, View.is_surely_a_copy]),
    Rule("predicted", -12, "same_values", [View.repeats_a_prediction]),
    Rule("predicted", -12, "of_labels", [View.belongs_to_labels]),
    Rule("predicted", -3, "of_labels", [View.owners]),
    Rule("predicted", -3, "confidence", [its("is_confidence"), its("has_enough_rows")]),
    Rule("predicted", -6, "runner_up", [its("is_runner_up")]),
    Rule("predicted", -5, "other_task", [View.predicts_another_column]),
    Rule("predicted", -12, "other_task", [View.predicts_another_truth]),
    #
    Rule("split", 4, "values", [RowView.names_parts]),
    Rule(
        "split",
        3,
        "heading",
        [only(says.HELD_OUT | says.TRAINING, {"in", "set"}), its("is_yes_or_no"), its("varies")],
    ),
    Rule("split", 2, "heading", [only(says.PARTS), RowView.has_two_or_three_names]),
    #
    Rule(
        "model", 2, "heading", [only(says.MODEL_WORDS, says.IDS | {"type"}), RowView.is_a_setting]
    ),
    Rule("model", 1, "heading", [says.SETTINGS, RowView.is_a_setting]),
    Rule("model", 1, "values", [RowView.names_models]),
    Rule("model", 2, "same_cases", [RowView.has_the_same_cases]),
    Rule("model", 1, "same_cases", [RowView.has_the_same_cases, RowView.has_items_that_recur]),
    Rule("model", -4, "heading", [_NO_SETTING | says.DATA_SETS | says.FEATURES | says.FLAGS]),
    Rule("model", -4, "values", [its("is_fold")]),
    #
    Rule("run", 3, "heading", [_NAMES_RUNS, RowView.parts_the_rows]),
    Rule("run", 1, "heading", [_NAMES_RUNS, RowView.parts_the_rows], [_MAY_NUMBER_FOLDS]),
    Rule("run", 1, "same_cases", [_MAY_NUMBER_FOLDS, RowView.has_the_same_cases]),
    Rule("run", -2, "values", [_MAY_NUMBER_FOLDS, RowView.has_each_case_once]),
    #
    Rule("dataset", 4, "heading", [only(says.DATA_SETS, says.IDS), RowView.parts_the_rows]),
    Rule("dataset", 3, "same_cases", [RowView.has_other_truths], [_NO_SETTING, its("is_fold")]),
    #
    Rule(
        "count", 2, "heading", [only(says.FREQUENCY, says.CASES | {"samples"}), RowView.may_count]
    ),
    Rule("count", 1, "heading", [says.FREQUENCY, RowView.may_count, RowView.rows_all_differ]),
    Rule("count", 2, "tabulated", [says.FREQUENCY, RowView.may_count, RowView.is_tabulated]),
    Rule(
        "count",
        3,
        "tabulated",
        [RowView.outnumbers_the_rows, RowView.is_tabulated],
        [says.FREQUENCY | says.IDS | says.CASES | says.FEATURES],
    ),
    Rule(
        "count", -3, "feature", [RowView.may_count, View.has_many_features], [RowView.is_tabulated]
    ),
    #
    Rule("weight", 3, "heading", [says.WEIGHTS, says.SAMPLING, its("is_numeric"), its("varies")]),
    #
    Rule("cluster", 2, "heading", [its("is_named_as_an_id"), RowView.repeats]),
    Rule("cluster", 2, "heading", [only(says.CASES, says.IDS | says.ITEMS), RowView.repeats]),
    Rule(
        "cluster",
        2,
        "one_truth_each",
        [its("is_named_as_an_id"), RowView.repeats, RowView.has_one_truth_each],
    ),
    Rule(
        "cluster",
        2,
        "one_truth_each",
        [RowView.repeats_often, RowView.fixes_the_truth],
        [its("is_named_as_an_id")],
    ),
    Rule(
        "cluster",
        1,
        "ids_repeat",
        [RowView.repeats_often, its("looks_like_ids")],
        [its("is_named_as_an_id")],
    ),
    Rule(
        "cluster",
        2,
        "ids_repeat",
        [RowView.repeats_often, its("is_coded")],
        [its("is_named_as_an_id"), RowView.fixes_the_truth],
    ),
    Rule("cluster", -2, "values", [its("rises"), RowView.repeats], [RowView.has_one_truth_each]),
    Rule("cluster", -2, "values", [only({"subject"})], [its("is_numeric"), its("is_coded")]),
    Rule(
        "cluster",
        -4,
        "feature",
        [says.FEATURES | _NO_SETTING | says.LABELS | says.PREDICTED],
        [says.CASES],
    ),
)


@dataclass(frozen=True)
class Evidence:
    column: Column
    met: tuple[Rule, ...]

    @cached_property
    def points(self) -> int:
        return sum(rule.points for rule in self.met)

    def has(self, *reasons: Reason) -> bool:
        return any(rule.reason in reasons and rule.points > 0 for rule in self.met)

    @property
    def is_worth_naming(self) -> bool:
        """As a model. One word of a heading does not clear a column that looks like one."""
        is_explained = any(rule.points <= _CONCLUSIVE for rule in self.met)
        is_explained |= self.column.says_only(says.FEATURES | _NO_RESULT)
        looks_like_one = self.has("agrees", "same_classes", "probabilities")
        return self.points > -2 or (looks_like_one and not is_explained)

    @property
    def rests_on_values(self) -> bool:
        """As a model. Nothing speaks for it that a telling feature would not have too."""
        return not self.has("heading", "known_tool", "named_after", "has_scores", "for_each_class")

    @property
    def reason(self) -> Reason:
        """The weightiest for the role if that is likely, and else the weightiest against."""
        sign = 1 if self.points >= PLAUSIBLE or all(x.points > 0 for x in self.met) else -1
        return max(self.met, key=lambda x: sign * x.points).reason if self.met else "values"


def weigh(role: Role, column: Column, view: View) -> Evidence:
    def holds(condition: Condition) -> object:
        return condition(view, column) if callable(condition) else column.says(condition)

    own = (rule for rule in RULES if rule.role == role)
    met = (x for x in own if all(map(holds, x.when)) and not any(map(holds, x.unless)))
    return Evidence(column, tuple(met))
