"""Which column is the truth and which predict it. Whole readings are scored, and the best wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ....analysis.cases import MAX_MODELS
from ....problem import Problem, listed
from ....text.headings import FEATURES, LABELS, MODELS, OUTCOMES, PREDICTED, SCORES, TRUTH
from ....text.patterns import WILDCARD, ClassNames
from .evidence import PLAUSIBLE, PROPOSED, SURE, Evidence, weigh
from .families import Parts, by_pattern, class_families, highest, is_one_of, stacked, truth_families
from .profile import ENOUGH_ROWS, PREDICTING, Column
from .sample import Sample
from .view import View

_MOST_TRUTHS = 12
_FOR_AGREEING = 3
_MARGIN, _MARGIN_WITHOUT_A_HEADING = 2, 4


@dataclass(frozen=True)
class Reading:
    view: View
    named_models: Sequence[Column] = ()
    """Those that the caller named, which are never overruled."""

    @property
    def truth(self) -> Column:
        return self.view.truth

    @cached_property
    def for_the_truth(self) -> Evidence:
        return weigh("truth", self.truth, self.view)

    @cached_property
    def candidates(self) -> list[Evidence]:
        return [weigh("predicted", x, self.view) for x in self.named_models or self.view.candidates]

    @cached_property
    def models(self) -> list[Column]:
        """The likely ones or, if there are none, the least unlikely."""
        if self.named_models:
            return [*self.named_models]
        likely = [x.column for x in self.candidates if x.points >= PROPOSED]
        best = max(self.candidates, key=self._as_a_last_resort, default=None)
        return likely or ([best.column] if best else [])

    def _as_a_last_resort(self, evidence: Evidence) -> float:
        agrees = evidence.column.beats_chance(self.truth, by_errors=2)
        return evidence.points + SURE * (agrees and evidence.column.agreement(self.truth) < 1)

    @cached_property
    def points(self) -> int:
        """The truth's, its best model's up to a limit, and a bonus if the two agree."""
        for_models = max((x.points for x in self.candidates), default=-SURE)
        # Features follow each other too, so what is headed as a prediction counts alone.
        telling = [x for x in self.models if x.says(PREDICTED)] or self.models
        bonus = _FOR_AGREEING * any(x.beats_chance(self.truth) for x in telling)
        if any(map(self.view.is_associated_in_other_labels, telling)):
            bonus = 1
        return self.for_the_truth.points + max(-SURE, min(SURE, for_models)) + bonus

    @property
    def is_claimed(self) -> bool:
        """Whether more than its values speaks for the truth."""
        return self.for_the_truth.points >= PLAUSIBLE

    @property
    def is_vouched_for(self) -> bool:
        """Whether the truth is headed conventionally, and so is no guess."""
        has_a_namesake = self.for_the_truth.has("named_after") and not self.truth.says(PREDICTING)
        is_known = self.for_the_truth.has("known_tool", "second_file")
        return self.truth.is_plainly_the_truth or has_a_namesake or is_known

    @property
    def leaves_out_a_models_labels(self) -> bool:
        """Those would be of some other truth."""
        rest = (x for x in self.view.others if x not in self.models and not x.is_numeric)
        return any(x.may_be_classes and x.says(PREDICTED | MODELS) for x in rest)

    def gives_the_answer_of(self, other: Reading) -> bool:
        """As codes and names of the same classes do, or two columns that predict each other."""
        if self.truth.name in (*other.truth.members, *other.truth.label_columns):
            return True
        if len(self.truth.cells) != len(other.truth.cells):
            return False
        if self.truth in other.models:
            is_mutual = self.models == [other.truth] and other.models == [self.truth]
            return is_mutual and not (self.is_claimed or other.is_claimed)
        return self.truth.mirrors(other.truth)

    def is_a_task_beside(self, other: Reading) -> bool:
        """Whether it has a truth and a prediction of its own, both headed as such."""
        taken = {x.name for x in (other.truth, *other.models)}
        own = [x for x in self.candidates if x.points >= SURE and x.column.name not in taken]
        has_a_model = any(
            x.column.says(PREDICTED) and self.view.holds_labels(x.column) for x in own
        )
        return has_a_model and self.truth.says(TRUTH) and self.is_claimed

    def passed_over(self) -> list[Evidence]:
        rest = (x for x in self.candidates if x.column not in self.models and x.is_worth_naming)
        return sorted(rest, key=lambda x: -x.points)


class Candidates:
    """What there is to choose from: the free columns, and the families that they form."""

    def __init__(self, sample: Sample, free: list[Column], sets: str) -> None:
        self.sample, self.sets, table = sample, sets, sample.table
        self.of_the_truth = [x for x in free if table.is_of_the_truth(x.name)] or free
        self.predicting = [x for x in free if not table.is_of_the_truth(x.name)]
        self.patterns = by_pattern(x for x in free if x.is_numeric or x.is_yes_or_no)

    def truths(self) -> Iterator[Column]:
        plain = [
            x
            for x in self.of_the_truth
            if x.may_be_classes or (x.says(TRUTH | LABELS) and not x.has_fractions and x.tally)
        ]
        plain = [x for x in plain if not (x.has_fractions and x.says(SCORES))]
        plain.sort(key=lambda x: (x.says(PREDICTING), not x.says(TRUTH | LABELS | OUTCOMES)))
        yield from plain[:_MOST_TRUTHS]
        for pattern, members in self.truth_families().items():
            if self.sets != "no" or is_one_of(members, self.sample.columns):
                yield self.as_truth(pattern, members)

    def truth_families(self) -> dict[str, Parts]:
        own = [x.name for x in self.of_the_truth]
        return dict(truth_families(self.patterns, self.sample.columns, own))

    def as_truth(self, pattern: str, members: Parts) -> Column:
        columns = self.sample.columns
        if self.sets != "yes" and is_one_of(members, columns):
            return highest(pattern, members, columns)
        return stacked(pattern, members.values(), columns)

    def view_of(self, truth: Column) -> View:
        columns, usable = self.sample.columns, {x.name for x in self.predicting}
        usable -= {truth.name, *truth.members, *truth.label_columns}
        patterns = {
            pattern: parts
            for pattern, whole in self.patterns.items()
            if len(parts := {x: whole[x] for x in whole if x in usable}) > 1
        }
        if truth.labels:
            fitting = (x for x, parts in patterns.items() if {*truth.labels} <= {*parts.values()})
            return View(self.sample, truth, [stacked(x, truth.labels, columns) for x in fitting])
        families = [*class_families(patterns, self.class_names(truth, patterns), columns)]
        usable -= {name for family in families for name in family.members}
        others = [x for x in self.predicting if x.name in usable]
        return View(self.sample, truth, [*others, *families])

    def class_names(self, truth: Column, patterns: dict[str, Parts]) -> ClassNames:
        """A class that the sample lacks has its column too, so with many the file is searched."""
        has_many = len(truth.classes) > 2 and any(
            len(parts) > len(truth.classes) for parts in patterns.values()
        )
        seen = ClassNames({*truth.cells}, truth.classes)
        is_named = has_many and any(seen.named_by(x) for p in patterns.values() for x in p.values())
        texts = self.sample.texts(truth.name) if is_named and not truth.members else truth.cells
        return ClassNames({*texts}, truth.classes)


def best_first(readings: list[Reading]) -> list[Reading]:
    """Without those that no models could bring close to the best.

    Of equals, a plain heading wins, then yes and no, then names; only then does position decide.
    """
    scored: list[Reading] = []
    for reading in sorted(readings, key=lambda x: -x.for_the_truth.points):
        at_most = reading.for_the_truth.points + SURE + _FOR_AGREEING
        if reading.is_claimed or all(
            x.points - at_most < _MARGIN_WITHOUT_A_HEADING for x in scored
        ):
            scored.append(reading)
    kept = (reading for reading in readings if any(reading is x for x in scored))

    def preference(x: Reading) -> tuple[int, ...]:
        truth = x.truth
        return -x.points, not truth.is_plainly_the_truth, not truth.is_yes_or_no, truth.is_numeric

    return sorted(kept, key=preference)


def doubt_about_the_truth(best: Reading, rivals: list[Reading]) -> Problem | None:
    margin = _MARGIN if best.is_claimed else _MARGIN_WITHOUT_A_HEADING
    close = [x for x in rivals if best.points - x.points < margin or x.is_a_task_beside(best)]
    # Between final_label and model_target, either heading may be the misleading one.
    is_headed = best.for_the_truth.has("heading", "named_after")
    scored = [x.column for x in best.candidates if is_headed and x.has("has_scores")]
    is_claimed_too = any(
        x.says(TRUTH | LABELS) and not x.says(PREDICTED | SCORES)
        for x in best.models
        if x not in scored
    )
    has_a_twin = any(x.column.equals(best.truth) for x in best.passed_over())  # a perfect model?
    has_a_rival = any(map(best.view.may_be_a_perfect_models_truth, best.view.candidates))
    is_contested = (is_claimed_too or has_a_twin or has_a_rival) and not best.is_vouched_for
    is_contested |= not best.is_claimed and best.leaves_out_a_models_labels
    if is_contested or any(not x.gives_the_answer_of(best) for x in close):
        return Problem("which_truth", "truth")
    if best.for_the_truth.points < 0:
        return Problem("is_it_the_truth", "truth", column=best.truth.name)
    return None


def doubt_about_the_models(best: Reading, is_mutual: bool) -> Problem | None:
    """Beside a single model, or among many features, a likely feature need only be named."""
    if not 0 < len(best.models) <= MAX_MODELS:
        return Problem("which_predicted", "predicted")
    least = PLAUSIBLE if len(best.models) == 1 or best.view.has_many_features(best.truth) else 1
    unsure = [x for x in best.candidates if x.column in best.models and x.points < SURE]
    is_alone = len(best.models) == 1 and not best.passed_over()
    if is_alone and all(is_mutual or x.points >= PLAUSIBLE for x in unsure):
        unsure = []  # there is no other, and the last check has its say
    guessed = [x for x in best.candidates if x.column in best.models and x.rests_on_values]
    has_features = any(
        x.column.says(FEATURES) for x in best.candidates if x.column not in best.models
    )
    if has_features or len(guessed) < len(best.models):
        unsure += [x for x in guessed if x not in unsure]
    unsure += [x for x in best.passed_over() if x.points >= least]
    if unsure:
        return Problem("which_models", "predicted", columns=listed([x.column.name for x in unsure]))
    return None


def last_check(best: Reading, truth_is_named: bool) -> Problem | None:
    """A guessed pair that is perfect, or no better than chance, may be any two columns."""
    truth, view = best.truth, best.view
    is_vouched_for = truth_is_named or best.is_vouched_for
    guessed = [
        x.column
        for x in best.candidates
        if x.column in best.models
        if not is_vouched_for or not (best.named_models or _is_plainly_a_model(x))
    ]
    field = "predicted" if truth_is_named else "truth"
    for model in guessed:
        if model.agreement(truth) == 1 and (
            len(truth.cells) >= ENOUGH_ROWS or len(view.others) > 1
        ):
            return Problem("too_good", field, column=model.name, truth=truth.name)
    has_no_choice = len(view.others) == 1 and len(truth.cells) < ENOUGH_ROWS
    if len(guessed) == len(best.models) and not has_no_choice and is_at_chance(best):
        return Problem("unrelated", field, column=guessed[0].name, truth=truth.name)
    return None


def is_at_chance(reading: Reading) -> bool:
    """Labels in words of their own have a question of their own."""
    view, truth = reading.view, reading.truth
    errors = 2 if truth.has_enough_rows else 0.5
    return not any(x.beats_chance(truth, errors) or view.has_other_words(x) for x in reading.models)


def _is_plainly_a_model(evidence: Evidence) -> bool:
    column = evidence.column
    is_a_bare_pattern = column.name == WILDCARD and bool(column.members)
    is_headed = column.says(PREDICTED | SCORES)
    is_headed |= evidence.points >= SURE and (column.says(PREDICTING) or not column.has_enough_rows)
    return is_headed or is_a_bare_pattern or evidence.has("known_tool", "has_scores")
