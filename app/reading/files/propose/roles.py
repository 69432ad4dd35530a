"""Gives the columns their roles: as the caller named them, or else by the best reading."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ....options.files import COLUMN_ROLES, NO_COLUMN, FileOptions
from ....problem import Problem, listed
from ....text.headings import MODEL_WORDS, PREDICTED
from ....text.labels import is_fractional, is_number, label_key, members_of
from ....text.patterns import WILDCARD, matching
from ..plan import Prediction, Roles
from ..sources.vectors import with_vectors_named
from .families import as_classes, highest, stacked
from .profile import Column, add_up_to_one
from .readings import (
    Candidates,
    Reading,
    best_first,
    doubt_about_the_models,
    doubt_about_the_truth,
    last_check,
)
from .sample import Sample
from .view import View


def best_reading(sample: Sample, asked: FileOptions) -> tuple[Reading, Problem | None]:
    """With the question that stands between it and certainty, if there is one."""
    if len(sample.columns) < 2:
        raise Problem("one_column", "file")
    if not any(column.cells for column in sample.columns.values()):
        raise Problem("no_rows", "file")
    options, taken = with_vectors_named(asked, sample.columns), _taken(sample, asked)
    columns = Candidates(
        sample, [x for k, x in sample.columns.items() if k not in taken], asked.sets
    )
    if options.truth:
        readings = [_reading(columns, _named_truth(columns, options), options)]
    else:
        named = {*options.predicted, *options.probabilities}
        truths = (x for x in columns.truths() if x.name not in named)
        readings = best_first([*_possible_readings(columns, truths, options)])
    if not readings:
        raise Problem("which_truth", "truth", answers=[*sample.columns])
    best, *rivals = readings
    doubt = None if options.truth else doubt_about_the_truth(best, rivals)
    if not best.named_models:
        is_mutual = any(x.truth in best.models and x.gives_the_answer_of(best) for x in rivals)
        doubt = doubt or doubt_about_the_models(best, is_mutual)
    doubt = doubt or (last_check(best, bool(options.truth)) if best.models else None)
    if doubt:
        others = [x for x in sample.columns if doubt.field == "truth" or x != best.truth.name]
        likely = [best.truth] if doubt.field == "truth" else best.models
        doubt.answers = [*dict.fromkeys([*(x.name for x in likely), *others])]
        if best.models and not best.truth.says(PREDICTED):
            doubt.proposal = pinned(best, options)
    return best, doubt


def pinned(reading: Reading, options: FileOptions) -> dict[str, str | list[str]]:
    """The fields that name a reading's truth and models."""
    fields: dict[str, str | list[str]] = {} if options.truth else {"truth": reading.truth.name}
    if not reading.named_models:
        fields["predicted"] = [model.name for model in _in_file_order(reading)]
        if any(_scores_beside(model, reading.view) for model in reading.models):
            fields["with_scores"] = "true"
    return fields


def _possible_readings(
    columns: Candidates, truths: Iterator[Column], options: FileOptions
) -> Iterator[Reading]:
    refusals, fits = [], False
    for truth in truths:
        try:
            yield _reading(columns, truth, options)
            fits = True
        except Problem as problem:  # the named predictions do not fit this truth
            refusals.append(problem)
    if refusals and not fits:
        raise refusals[0]


def _taken(sample: Sample, options: FileOptions) -> set[str]:
    """Columns that the caller has given another role, which cannot be guessed for these two."""
    asked = ((getattr(options, role), role) for role in (*COLUMN_ROLES, "id"))
    named = [(name, role) for name, role in asked if name and name != NO_COLUMN]
    return {part for name, role in named for part in sample.table.find_each(name, role)}


def _named_truth(columns: Candidates, options: FileOptions) -> Column:
    pattern, sample = options.truth, columns.sample
    if WILDCARD not in pattern or pattern in sample.columns:
        return sample.columns[sample.table.find(pattern, "truth")]
    members = columns.truth_families().get(pattern) or matching(pattern, sample.columns)
    if len(members) < 2:
        raise Problem("no_such_column", "truth", name=pattern, choices=listed([*sample.columns]))
    return columns.as_truth(pattern, members)


def _reading(columns: Candidates, truth: Column, options: FileOptions) -> Reading:
    sample, view = columns.sample, columns.view_of(truth)
    models = [_named_model(x, view, "predicted") for x in options.predicted]
    if options.probabilities:
        names = [
            *dict.fromkeys(sample.table.find(x, "probabilities") for x in options.probabilities)
        ]
        known = columns.class_names(truth, {"": dict(zip(names, names, strict=True))})
        models.insert(0, highest(*known.of_columns(names, "probabilities"), sample.columns))
    if models and (second := _second(view, options)):
        models.append(second)
    return Reading(view, [*{model.name: model for model in models}.values()])


def _named_model(name: str, view: View, field: str) -> Column:
    columns, truth = view.sample.columns, view.truth
    if name in columns or WILDCARD not in name:
        name = view.sample.table.find(name, field)
        if name == truth.name or truth.labels:
            raise Problem("same_column" if name == truth.name else "needs_a_pattern", field)
        return columns[name]
    if found := next((x for x in view.others if x.name == name), None):
        return found
    wanted = [name.replace(WILDCARD, label) for label in truth.labels]
    parts = matching(name, columns.keys() - {truth.name, *truth.members})
    if lacking := [x for x in wanted if x not in columns] or ([] if parts else [name]):
        raise Problem("no_such_column", field, name=lacking[0], choices=listed([*columns]))
    if truth.labels:
        return stacked(name, truth.labels, columns)
    parts = {x: parts[x] for x in columns if x in parts}
    return highest(name, as_classes(parts, name, view.class_names), columns)


def _second(view: View, options: FileOptions) -> Column | None:
    """It may also name a model in long format, which is no column."""
    columns = view.sample.columns.values()
    is_long = any(options.second in x.cells for x in columns if x.says(MODEL_WORDS))
    if not options.second or is_long or options.model not in ("", NO_COLUMN):
        return None
    return _named_model(options.second, view, "second")


def _in_file_order(reading: Reading) -> list[Column]:
    place = {name: at for at, name in enumerate(reading.view.sample.columns)}
    return sorted(
        reading.models, key=lambda x: place[next(iter(x.members or x.label_columns), x.name)]
    )


def roles_of(reading: Reading, options: FileOptions) -> Roles:
    view, truth = reading.view, reading.truth
    models = [*reading.named_models] or _in_file_order(reading)
    if (second := _second(view, options)) and second.name not in (x.name for x in models):
        models.append(second)
    kinds = options.kinds_of([model.name for model in models])
    has_threshold = bool(options.tune) or any(x is not None for x in options.threshold)
    with_scores = options.with_scores or has_threshold or not reading.named_models
    predictions = [
        _prediction(model, kind, view, _scores_beside(model, view, models) if with_scores else [])
        for model, kind in zip(models, kinds, strict=True)
    ]
    labelled = {one.labels for one in predictions} | {truth.name}
    roles = Roles(
        truth.name,
        predictions,
        highest_of={
            x.name: x.members for x in (truth, *models) if x.members and x.name in labelled
        },
        wide_labels=truth.labels,
        truth_is_a_guess=not (options.truth or reading.is_claimed),
        passed_over=tuple(x.column.name for x in reading.passed_over()),
        reasons={x.column.name: x.reason for x in (*reading.candidates, reading.for_the_truth)},
    )
    return replace(roles, sets=_holds_sets(truth, models, options))


def _scores_beside(labels: Column, view: View, models: list[Column] | None = None) -> list[Column]:
    """Of two classes, the scores that yield a column of labels are the same model's."""
    if len(view.truth.classes) > 2 or labels.members or not view.holds_labels(labels):
        return []
    return [x for x in view.scores_of(labels) if x not in (models or ())]


def _prediction(model: Column, kind: str, view: View, scores: list[Column]) -> Prediction:
    if model.members:
        by_class = _by_class(model, view)
        members = [view.sample.columns[name] for name in model.members]
        # Two probabilities are one score. Otherwise the highest class is the prediction.
        if (
            len(by_class) == len(members) == 2
            and all(x.is_probability for x in members)
            and add_up_to_one(members)
        ):
            return Prediction(model.name, scores_by_class=by_class)
        return Prediction(model.name, labels=model.name)
    # Grades such as 0.5, 1 and 1.5 are labels when the truth has them too.
    are_grades = any(map(is_fractional, view.truth.classes)) and view.holds_labels(model)
    if kind == "scores" or (kind == "auto" and model.has_fractions and not are_grades):
        return Prediction(model.name, scores=model.name, scores_by_class=_by_class(model, view))
    own = max(
        scores,
        key=lambda x: (view.own_words(x) == view.own_words(model), x.is_probability, x.name),
        default=None,
    )
    by_class = {label: x for one in scores for label, x in _by_class(one, view).items()}
    return Prediction(
        model.name, model.name, own.name if own and not own.members else None, by_class
    )


def _by_class(scores: Column, view: View) -> dict[str, str]:
    """Scores belong to the class that their column names."""
    if scores.members:
        return {label: x for x, label in scores.members.items() if view.class_names.named_by(label)}
    named = None if scores.labels else view.class_names.in_heading(scores.name)
    return {named[1]: scores.name} if named else {}


def _holds_sets(truth: Column, models: list[Column], options: FileOptions) -> bool:
    """A class may have a comma in its name. In sets, the same members recur in other company."""
    is_a_vector = truth.labels and options.truth and WILDCARD not in options.truth
    if is_a_vector and options.sets == "auto":
        raise _which_sets(", ".join(truth.cells[:: len(truth.cells) // len(truth.labels)]))
    plain = [x for x in models if not (x.members or x.labels or x.has_fractions)]
    if truth.labels or truth.members or options.sets == "no":
        return False
    if any(_are_sequences(truth, model) for model in plain):
        raise Problem("sequences", "sets", answers=["no"], column=truth.name)
    cells = {cell for column in (truth, *plain) for cell in column.cells}
    sets = {x: frozenset(members_of(x)) for x in sorted(cells) if not is_number(label_key(x))}
    company = Counter(member for members in {*sets.values()} for member in members)
    for cell, members in sets.items() if options.sets == "auto" else ():
        if (
            len(members) > 1
            and all(company[member] > 1 for member in members)
            and cell in truth.cells
        ):
            raise _which_sets(cell)
    return options.sets == "yes"


def _which_sets(example: str) -> Problem:
    return Problem.choice("which_sets", "sets", ["yes", "no"], value=listed([example]))


def _are_sequences(truth: Column, predicted: Column) -> bool:
    """Lists as long as their predictions, whose members recur: a label for each token."""
    pairs = zip(truth.cells, predicted.cells, strict=True)
    listed_pairs = [(a, b) for a, b in pairs if a[:1] == b[:1] == "[" and a[-1] == b[-1] == "]"]
    lists = [(members_of(a), members_of(b)) for a, b in listed_pairs]
    has_repeats = any(len({*actual}) < len(actual) for actual, _ in lists)
    return has_repeats and all(len(actual) == len(guessed) for actual, guessed in lists)
