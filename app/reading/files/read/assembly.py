"""Columns to Cases. With several labels a case, each label of each case becomes a row."""

from collections.abc import Callable

import numpy as np

from ....analysis.cases import ABSENT, UNANSWERED, Cases, Codes, Model
from ....analysis.rows import looked_up
from ....problem import Problem
from ....settings import Limits
from ....text.labels import label_key, members_of
from ..columns import Columns, check_size
from ..plan import ModelPlan, Plan
from .account import places_in
from .long_format import Arrangement, RowValues


def assemble(columns: Columns, plan: Plan, arranged: Arrangement, limits: Limits) -> Cases:
    roles = plan.roles
    labels = plan.classes if roles.sets else [*roles.wide_labels]
    check_size(arranged.size * max(1, len(labels)), len(plan.models), limits)
    truth = _joined([arranged.of_cases(x) for x in _class_columns(columns, plan, roles.truth)])
    # Of several labels, one may lack its truth where the others have theirs.
    known = truth >= 0 if labels and truth.min() < 0 else None

    def kept(column: RowValues) -> RowValues:
        return column if known is None else column[known]

    def of_each_case(column: RowValues) -> RowValues:
        return kept(_joined([arranged.of_cases(column)] * max(1, len(labels))))

    groups = clusters = None
    if labels:
        groups = kept(np.arange(len(labels), dtype=np.int16).repeat(arranged.size))
        clusters = kept(np.tile(np.arange(arranged.size, dtype=np.int32), len(labels)))
    elif roles.group:
        groups = of_each_case(_places(columns, plan, roles.group))
    counts, weights = (
        name and columns.numbers[name].values for name in (roles.count, roles.weight)
    )

    def named(role: str, most: int, code: str) -> tuple[Codes | None, list[str]]:
        if not (name := getattr(roles, role)):
            return None, []
        codes, names = columns.texts[name].by_name()
        if len(names) > most:
            raise Problem(code, role, limit=most)
        return of_each_case(codes), names

    runs, run_names = named("run", limits.max_runs, "too_many_runs")
    datasets, dataset_names = named("dataset", limits.max_groups, "too_many_groups")
    # Models in long format may have other runs, and then only the id pairs their cases.
    ids = roles.cluster or (roles.run and next(iter(roles.pair_by), None))
    return Cases(
        ["1", "0"] if roles.sets else plan.classes,
        kept(truth),
        [_model(columns, plan, model, arranged, kept) for model in plan.models],
        counts=of_each_case(counts).astype(np.int64) if isinstance(counts, np.ndarray) else None,
        weights=of_each_case(weights) if isinstance(weights, np.ndarray) else None,
        clusters=of_each_case(columns.ids[ids]) if ids else clusters,
        groups=groups,
        group_names=labels or plan.groups,
        multilabel=bool(labels),
        runs=runs,
        run_names=run_names,
        datasets=datasets,
        dataset_names=dataset_names,
        has_case_ids=bool(ids),
    )


def _joined(parts: list[RowValues]) -> RowValues:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _places(columns: Columns, plan: Plan, name: str) -> Codes:
    column = columns.texts[name]
    # Zeros cost nothing to look up, so a text that never occurs gets one.
    return looked_up(places_in(columns, plan.labels, name) * (column.counts > 0), column.codes)


def _class_columns(columns: Columns, plan: Plan, name: str | None) -> list[Codes]:
    """One column of class numbers, or one for each of several labels."""
    if not plan.roles.sets or name is None:
        return [_places(columns, plan, column) for column in plan.roles.columns_of(name)]
    column = columns.texts[name]
    number = {label_key(label): at for at, label in enumerate(plan.classes)}
    code = {text: at for at, text in enumerate(column.texts)}
    has = np.full((len(number), len(code)), UNANSWERED, np.int8)
    for label in plan.labels:
        if label.column == name and label.fate not in ("missing", "drop"):
            members = members_of(label.same_as if label.fate == "same" else label.text)
            has[:, code[label.text]] = 1
            has[[number[label_key(member)] for member in members], code[label.text]] = 0
    return [row.take(column.codes) for row in has]


def _model(
    columns: Columns,
    plan: Plan,
    model: ModelPlan,
    arranged: Arrangement,
    kept: Callable[[RowValues], RowValues],
) -> Model:
    def gathered(parts: list[RowValues], absent: float) -> RowValues:
        return kept(_joined([arranged.of_model(model, part, absent) for part in parts]))

    scored = [columns.numbers[x].values for x in plan.roles.columns_of(model.prediction.scores)]
    scores = gathered(scored, np.nan) if scored else None
    if model.uses_labels or scores is None:
        predicted = gathered(_class_columns(columns, plan, model.prediction.labels), ABSENT)
        return Model(model.name, predicted, scores, None, model.lower, model.tuned)
    found = Model.from_scores(
        model.name, scores, model.threshold, model.lower, model.tuned, model.rule
    )
    if model.rows_of and found.predicted is not None:
        found.predicted[~gathered([np.ones(columns.rows, bool)] * len(scored), False)] = ABSENT
    return found
