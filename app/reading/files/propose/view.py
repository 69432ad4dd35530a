"""The columns as they look if one of them is the truth: the facts that the evidence asks about."""

from collections.abc import Sequence
from functools import cache, cached_property

from ....text import headings
from ....text.labels import label_key
from ....text.patterns import ClassNames
from .conventions import known_columns
from .profile import ENOUGH_ROWS, PREDICTING, Column, add_up_to_one
from .sample import Sample

_CLAIMS = headings.TRUTH | headings.LABELS
_MOST_COMPARED = 100
_MANY_FEATURES = 4


class View:
    def __init__(self, sample: Sample, truth: Column, others: Sequence[Column]) -> None:
        self.sample, self.truth, self.others = sample, truth, others
        self._tools_truth, self._tools_models = known_columns([*sample.columns])
        self.class_names = ClassNames({*truth.cells}, truth.classes)
        self._shares_classes = cache(lambda column: column.shares_classes(truth))

    # What could predict the truth.

    def holds_labels(self, column: Column) -> bool:
        return bool(self._shares_classes(column))

    def holds_scores(self, column: Column) -> bool:
        if len(self.truth.classes) > 2 or column.members or self.holds_labels(column):
            return False
        is_graded = column.has_fractions or (column.is_numeric and column.distinct > 2)
        return column.is_probability or (is_graded and column.says(PREDICTING))

    def is_associated_in_other_labels(self, column: Column) -> bool:
        is_other = not (column.has_fractions or self.holds_labels(column))
        return is_other and column.is_associated_with(self.truth)

    def has_other_words(self, column: Column) -> bool:
        is_comparable = self.holds_labels(column) or self.holds_scores(column)
        return self.may_respell(column) and not is_comparable

    def may_respell(self, column: Column) -> bool:
        return column.may_be_classes and column.distinct <= len(self.truth.tally)

    @cached_property
    def candidates(self) -> list[Column]:
        facts = self.holds_labels, self.holds_scores, self.is_associated_in_other_labels
        return [
            x
            for x in self.others
            if x.members
            or (x.says(headings.PREDICTED) and not x.has_fractions)
            or any(fact(x) for fact in facts)
        ]

    @cached_property
    def _named(self) -> list[Column]:
        return [x for x in self.candidates if x.says(PREDICTING)][:_MOST_COMPARED]

    @cached_property
    def _claimants(self) -> list[Column]:
        """The other columns whose headings claim to be a truth."""
        claiming = (x for x in self.others if x.says(_CLAIMS))
        return [x for x in claiming if not x.says(PREDICTING) and x.may_be_classes][:_MOST_COMPARED]

    # About the truth.

    def is_a_tools_truth(self, truth: Column) -> bool:
        return truth.name == self._tools_truth

    def is_from_the_truth_file(self, truth: Column) -> bool:
        return self.sample.table.is_of_the_truth(truth.name)

    def is_in_both_files(self, truth: Column) -> bool:
        own = self.sample.columns.get(truth.heading)
        return own is not None and own is not truth and own.cells == truth.cells

    def has_a_namesake_model(self, truth: Column) -> bool:
        namesakes = filter(self.is_named_after_the_truth, self._named)
        return any(x.says(headings.PREDICTED) or not x.yields(truth) for x in namesakes)

    def has_its_words_predicted(self, truth: Column) -> bool:
        predicted = (x for x in self._named if x.says(headings.PREDICTED) and not x.members)
        alike = (x for x in predicted if x.has_telling_classes and self.holds_labels(x))
        return truth.has_telling_classes and any(alike)

    def is_a_predicted_family(self, truth: Column) -> bool:
        return bool((truth.labels or truth.members) and self.candidates)

    def respells_a_claimant(self, truth: Column) -> bool:
        return any(x.mirrors(truth) and not x.equals(truth) for x in self._claimants)

    def has_a_plainer_rival(self, _: Column) -> bool:
        """As `label` has in `true_label`."""
        plain = (x for x in self._claimants if x.says(headings.TRUTH) and x.is_plainly_the_truth)
        return any(map(self.holds_labels, plain))

    def is_a_models_own_output(self, truth: Column) -> bool:
        """A perfect model's scores yield the truth as well, but then so do its labels."""
        has_its_labels = any(
            x.equals(truth) and (x.says(headings.PREDICTED) or not x.members) for x in self._named
        )
        if has_its_labels or not (truth.has_enough_rows or self.has_a_plainer_rival(truth)):
            return False
        named = [x for x in self.scores_of(truth) if x.says(PREDICTING)]
        if truth.specific_words:  # rf_prob may give `relapse` without being its source
            named = [x for x in named if not self.own_words(x)]
        return any(x.cuts_into(truth) for x in named) if truth.is_plainly_the_truth else bool(named)

    def marks_a_claimants_errors(self, flag: Column) -> bool:
        return any(self._marks_errors_of(flag, truth) for truth in self._claimants[:5])

    # About a candidate's heading.

    def is_a_tools_prediction(self, column: Column) -> bool:
        return column.name in self._tools_models

    def own_words(self, column: Column) -> frozenset[str]:
        """Its specific words, without what only names the truth or a class."""
        own = column.specific_words - self.truth.specific_words - {"max"}
        return frozenset(word for word in own if not self.class_names.named_by(word))

    def is_headed_as_a_model(self, column: Column) -> bool:
        """Unlike credit_score."""
        is_a_chance = column.says(headings.SCORES - {"score", "risk"}) and column.is_probability
        if is_a_chance or (column.says(headings.SCORES) and not self.own_words(column)):
            return True
        is_a_result = column.is_probability or self.holds_labels(column)
        is_named = column.says(headings.MODELS) and is_a_result
        return column.says(headings.PREDICTED) or is_named or bool(column.members)

    def is_named_after_the_truth(self, column: Column) -> bool:
        """As churn_pred and $C-churn are after churn."""
        return (
            bool(self.truth.specific_words) and self.truth.specific_words <= column.specific_words
        )

    def has_the_truth_files_heading(self, column: Column) -> bool:
        return column.name == self.truth.heading

    def lacks_a_plain_prediction(self, _: Column) -> bool:
        """Then `label` or `answer`, beside `gold`, is the model's."""
        return self.truth.says(headings.TRUTH) and not any(
            x.says(headings.PREDICTED) for x in self._named
        )

    def scores_a_class(self, column: Column) -> bool:
        """As prob_true does, where "true" is a class."""
        names_one = any(label_key(word) in self.truth.classes for word in column.words)
        return column.says(headings.SCORES) and names_one

    def predicts_another_truth(self, column: Column) -> bool:
        """pred_age is for true_age, and not for true_sex."""
        tasks = (x for x in self._claimants if x.says(headings.TRUTH) and not x.mirrors(self.truth))
        own_words = (x.specific_words - self.truth.specific_words for x in tasks)
        return self._may_be_of_a_task(column) and any(
            x and x <= column.specific_words for x in own_words
        )

    def predicts_another_column(self, column: Column) -> bool:
        plain = (
            x
            for x in self.others
            if x.specific_words == column.specific_words and not x.says(PREDICTING)
        )
        return self._may_be_of_a_task(column) and any(x.may_be_classes for x in plain)

    def _may_be_of_a_task(self, column: Column) -> bool:
        is_its_own = bool(column.specific_words) and not self.is_named_after_the_truth(column)
        return column.says(headings.PREDICTED) and is_its_own

    # About its values, and its company.

    def agrees(self, column: Column) -> bool:
        """Any measurement may rank the classes well, so of scores only probabilities count."""
        is_comparable = column.is_probability or not column.has_fractions
        return is_comparable and column.beats_chance(self.truth)

    def ranks_well(self, column: Column) -> bool:
        return (
            column.says(headings.PREDICTED | headings.SCORES)
            and column.agreement(self.truth) > 0.5
            and not self.owners(column)
        )

    def beats_every_named_model(self, column: Column) -> bool:
        is_comparable = not any(map(self.has_other_words, self._named))
        if self.is_headed_as_a_model(column) or not (self.agrees(column) and is_comparable):
            return False
        best = max((x.strength(self.truth) for x in self._named if x is not column), default=0)
        return best < column.strength(self.truth) < 1

    def has_no_likelier_rival(self, column: Column) -> bool:
        """It is the only candidate, or has the truth's own words where no heading says more."""
        rest = (x for x in self.candidates[:_MOST_COMPARED] if x is not column)
        rivals = [x for x in rest if not x.says(headings.FEATURES | headings.BOOKKEEPING)]
        has_words = column.has_words and self.holds_labels(column)
        return not rivals or (has_words and not any(x.says(PREDICTING) for x in rivals))

    def has_many_features(self, _: Column) -> bool:
        return self._features >= _MANY_FEATURES

    @cached_property
    def _features(self) -> int:
        telling = PREDICTING | headings.LABELS | headings.TRUTH | headings.BOOKKEEPING
        plain = [x for x in self.others if not x.says(telling)][:_MOST_COMPARED]
        return sum(x.varies and not self.holds_labels(x) and not x.is_probability for x in plain)

    def copies_the_truth(self, column: Column) -> bool:
        return column.has_enough_rows and column.mirrors(self.truth)

    def is_surely_a_copy(self, column: Column) -> bool:
        """Such as label_id or class_name. Any other copy may be a perfect model."""
        is_headed_so = column.says_only(
            _CLAIMS | headings.OUTCOMES, headings.FILLERS | headings.IDS
        )
        return not column.says(PREDICTING) and (is_headed_so or not column.equals(self.truth))

    def marks_errors(self, flag: Column) -> bool:
        return self._marks_errors_of(flag, self.truth)

    def _marks_errors_of(self, flag: Column, truth: Column) -> bool:
        """Whether a yes-or-no column only says where a truth and some prediction agree."""
        if not (
            flag.has_enough_rows and flag.is_yes_or_no and flag.specific_words and truth.varies
        ):
            return False
        for model in self._possibly_marked:
            # Of three such columns, each marks the errors of another. Headings tell which does.
            is_likelier = flag.says(headings.FLAGS) or not flag.says(PREDICTING)
            is_likelier &= not model.says(headings.FLAGS) or flag.words > model.words
            is_likelier &= model.says(PREDICTING) or flag.says(headings.FLAGS)
            is_given = (truth.answers != 0) & (model.answers != 0) & (flag.answers != 0)
            marks = (flag.is_yes == (truth.answers == model.answers))[is_given]
            if is_likelier and model not in (flag, truth) and len({*marks.tolist()}) == 1:
                return True
        return False

    @cached_property
    def _possibly_marked(self) -> list[Column]:
        labels = (x for x in self.others if not x.has_fractions and x.varies and x.may_be_classes)
        return sorted(labels, key=lambda x: not x.says(PREDICTING))[: _MOST_COMPARED // 4]

    def repeats_a_prediction(self, column: Column) -> bool:
        """As pred_name does pred_code, or 1 − p does p. The one in the truth's words is kept."""

        def preference(x: Column) -> tuple[object, ...]:
            return (
                self.holds_labels(x),
                not x.members,
                x.says(headings.PREDICTED),
                -len(x.name),
                x.name,
            )

        if column.is_probability:
            rest = 1 - column.numbers[0]
            alike = [
                x for x in self._named if x.is_probability and not abs(x.numbers[0] - rest) > 0.02
            ]
            return any(
                preference(x) > preference(column) and add_up_to_one([column, x]) for x in alike
            )
        # Two models that make no error are alike too, so then only the name can tell.
        is_told_by_name = column.says(PREDICTING) or column.equals(self.truth)
        own = self.own_words(column) if is_told_by_name else None
        alike = [x for x in self._named if not own or own == self.own_words(x)]
        return any(preference(x) > preference(column) and x.mirrors(column) for x in alike)

    # Labels and scores of one model.

    def scores_of(self, labels: Column) -> list[Column]:
        """The scores that give a column of labels, and are named as no other model's."""
        own = self.own_words(labels) - headings.MODEL_WORDS
        # Any good enough model gives the truth's labels, so then a word in common is too little.
        is_perfect = labels is not self.truth and labels.equals(self.truth)

        def may_be_its_name(theirs: frozenset[str]) -> bool:
            if is_perfect:
                return not theirs or (bool(own & theirs) and theirs & headings.MODELS <= own)
            return not own or not theirs or bool(own & theirs)

        named = (x for x, theirs in self._scores if x is not labels and may_be_its_name(theirs))
        return [x for x in named if x.yields(labels)]

    def may_be_a_perfect_models_truth(self, labels: Column) -> bool:
        """A model gives these labels, but no heading says whether as its output or its truth."""
        if labels.says(PREDICTING - headings.SCORES) or labels.equals(self.truth):
            return False
        scores, own = self._labels.get(labels, ()), self.own_words(labels)
        has_anothers_scores = bool(scores) and not any(own == self.own_words(x) for x in scores)
        return has_anothers_scores or any(x is not labels and x.equals(labels) for x in self._named)

    @cached_property
    def _scores(self) -> list[tuple[Column, frozenset[str]]]:
        scores = [x for x in self.candidates if x.members or self.holds_scores(x)]
        scores.sort(key=lambda x: not x.says(PREDICTING))
        return [(x, self.own_words(x)) for x in scores[:_MOST_COMPARED]]

    @cached_property
    def _labels(self) -> dict[Column, list[Column]]:
        """Each column of labels, with its scores. A copy of the truth has none."""
        labels = [x for x in self.candidates if self.holds_labels(x) and not x.members]
        labels.sort(key=lambda x: not x.says(PREDICTING | headings.LABELS))
        own = (x for x in labels[:_MOST_COMPARED] if x.says(PREDICTING) or not x.equals(self.truth))
        return {x: self.scores_of(x) for x in own}

    def has_named_scores(self, column: Column) -> bool:
        is_enough = len(column.cells) >= ENOUGH_ROWS / 2
        return is_enough and any(x.says(PREDICTING) for x in self._labels.get(column, ()))

    def owners(self, scores: Column) -> list[Column]:
        """The columns of labels that have the same model's name as these scores, or none."""
        if not (scores.members or self.holds_scores(scores)):
            return []
        if own := self.own_words(scores):
            return [x for x in self._labels if self.own_words(x) == own]
        return [
            x
            for x in self._labels
            if x.says(PREDICTING | headings.LABELS) and not self.own_words(x)
        ]

    def belongs_to_labels(self, scores: Column) -> bool:
        """Whether it has some labels' name, all but gives them, or is the confidence in them."""
        if any(scores in found for found in self._labels.values()):
            return True
        is_plain = bool(self.own_words(scores)) or scores.is_confidence
        return any(
            is_plain or not x.varies or scores.agreement(x) > 0.9 for x in self.owners(scores)
        )
