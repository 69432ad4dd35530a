"""How a file was read, in sentences."""

from collections import defaultdict
from dataclasses import replace

from ..problem import listed
from ..reading.files.plan import ModelPlan, Plan, Roles
from ..reading.files.read.account import Account, WhyLeftOut
from ..reading.files.reader import FileEvaluation
from ..reading.files.sources.joined import JoinedTable
from ..reading.files.sources.table import Table
from ..text.headings import PATIENTS, words_of
from ..text.labels import clean_name
from .array_reading import merges
from .datasets import StudyReport
from .evaluation import EvaluationReport
from .formatter import Formatter
from .language import Language, message

_REASONS: dict[WhyLeftOut, str] = {
    "blank": message("Blank"),
    "ragged": message("Left out: too many or too few cells"),
    "unmatched": message("Left out: not in the file of actual classes"),
    "stray": message("Left out: not a case"),
    "no_truth": message("Left out: no actual class"),
    "other_part": message("Left out: in another part of the data"),
    "no_amount": message("Left out: a count or weight of zero, or none"),
    "no_prediction": message("Left out: no prediction"),
}


def account_lines(account: Account, lang: Language) -> list[tuple[str, int, str]]:
    """What became of the file's lines: the fate, how many, and the first of them."""
    rows = [
        (lang.say("Header and titles"), account.preamble, ""),
        (lang.say("Used"), account.used, ""),
        (lang.say("Continue a quoted cell"), account.continued, ""),
    ]
    for reason, part in account.left_out.items():
        rows.append((lang.say(_REASONS[reason]), part.rows, _lines(part.first_lines, part.rows)))
    return [row for row in rows if row[1]]


def _lines(first: list[int], total: int) -> str:
    return ", ".join([*map(str, first), "…"] if total > len(first) else map(str, first))


def warnings(found: FileEvaluation, report: StudyReport) -> list[str]:
    """What was decided or left out that anyone reading the result should know."""
    return _about_what_is_unused(found, report.lang) + _about_what_is_used(found, report.lang)


def _about_what_is_unused(found: FileEvaluation, lang: Language) -> list[str]:
    """These name ids and unused columns, which are not for a report that is sent on."""
    roles, table = found.plan.roles, found.table
    said = []
    if len(found.opened.sheets) > 1:
        others = listed([name for name in found.opened.sheets if name != found.opened.sheet], 5)
        said.append(
            lang.say(
                "The sheet “{name}” was read. Not read: {others}.",
                name=found.opened.sheet,
                others=others,
            )
        )
    used = {*roles.used()}
    if unranked := [name for name in roles.passed_over if name not in used]:
        said.append(
            lang.say(
                "These columns may be further models: {columns}. Choose them as predictions to "
                "include them.",
                columns=listed(unranked),
            )
        )
    if isinstance(table, JoinedTable):
        said += _unmatched(table, lang)
    if roles.pooled:
        said.append(
            lang.say(
                "“{column}” seems to mark data sets or tasks. Their rows are pooled, and the "
                "intervals do not show how they differ, so no winner is named.",
                column=roles.pooled[0],
            )
        )
    if roles.alike:
        said.append(
            lang.say(
                "The rows are taken as independent, although “{column}” repeats.",
                column=roles.alike[0],
            )
        )
    return said


def _about_what_is_used(found: FileEvaluation, lang: Language) -> list[str]:
    roles, table, dropped, said = found.plan.roles, found.table, found.account.dropped, []
    if roles.truth_is_a_guess:
        said.append(
            lang.say(
                "No heading names the actual classes, so check that they are in “{column}”.",
                column=roles.truth,
            )
        )
    if found.opened.is_a_matrix:
        said.append(lang.say("The file was read as a confusion matrix."))
    if not table.has_header:
        said.append(lang.say("No header was found, so the first row was taken as data."))
    if dropped.rows:
        said.append(
            lang.plural(
                "{count} row was left out (line {lines}).",
                "{count} rows were left out (lines {lines}).",
                dropped.rows,
                lines=_lines(dropped.first_lines, dropped.rows),
            )
        )
    if roles.count and not found.opened.is_a_matrix:
        said.append(
            lang.say("Each row stands for as many cases as “{column}” says.", column=roles.count)
        )
    if roles.cluster:
        said.append(
            lang.say("Rows with the same “{column}” are taken as one case.", column=roles.cluster)
        )
    if found.plan.part:
        said.append(lang.say("Only the part “{name}” is evaluated.", name=found.plan.part))
    if found.ids_in_both:
        said.append(
            lang.plural(
                "{count} id occurs both there and in the part “{name}”, so the result may be "
                "optimistic.",
                "{count} ids occur both there and in the part “{name}”, so the result may be "
                "optimistic.",
                found.ids_in_both,
                name=found.plan.tuning_part,
            )
        )
    if found.plan.unanswered_as_wrong:
        said.append(lang.say("Cases with no prediction count as wrong."))
    return said


def _about_runs_and_datasets(roles: Roles, lang: Language) -> list[str]:
    said = (
        [lang.say("The column “{column}” marks the runs.", column=roles.run)] if roles.run else []
    )
    if roles.dataset:
        said.append(lang.say("The column “{column}” marks the data sets.", column=roles.dataset))
    return said


def essentials(found: FileEvaluation, report: StudyReport) -> list[str]:
    """For a report that has no room for the whole plan."""
    truth = about_the_truth(found.plan.roles, report.lang)
    roles = _about_runs_and_datasets(found.plan.roles, report.lang)
    return [truth, *roles, *warnings(found, report), *_merges(found.plan, report.lang)]


def _unmatched(table: JoinedTable, lang: Language) -> list[str]:
    said = []
    if not table.id:
        said.append(lang.say("The two files were matched row by row."))
    if table.only_predicted:
        said.append(
            lang.say("Ids with no actual class: {ids}.", ids=listed(table.only_predicted, 5))
        )
    if table.only_in_truth:
        said.append(
            lang.plural(
                "{count} id has an actual class but no prediction: {ids}.",
                "{count} ids have an actual class but no prediction: {ids}.",
                table.without_prediction,
                ids=listed(table.only_in_truth, 5),
            )
        )
    return said


def describe_reading(
    found: FileEvaluation, report: StudyReport, to_send: bool = False
) -> list[str]:
    """`to_send` leaves out the names of ids and of unused columns."""
    lang, plan, table = report.lang, found.plan, found.table
    said = [about_the_truth(plan.roles, lang)]
    said += dict.fromkeys(_about_model(model, plan, lang) for model in plan.models)
    if plan.roles.model:
        said.append(
            lang.say("The column “{column}” names each row’s model.", column=plan.roles.model)
        )
    said += _about_runs_and_datasets(plan.roles, lang)
    if (
        isinstance(report, EvaluationReport)
        and report.formatter.positive
        and not report.evaluation.multilabel
    ):
        said.append(lang.say("The positive class is “{positive}”.", **report.formatter.names))
    said.append(lang.plural("{count} row was used.", "{count} rows were used.", found.account.used))
    said += _for_a_reviewer(found, lang) if to_send else warnings(found, report)
    if table.header_line:
        said.append(lang.say("The header is on line {line}.", line=str(table.header_line)))
    said += _merges(plan, lang)
    if not to_send and (unused := _unused(table, plan)):
        said.append(lang.say("Columns not used: {columns}.", columns=listed(unused)))
    return said


def _for_a_reviewer(found: FileEvaluation, lang: Language) -> list[str]:
    roles, table, said = found.plan.roles, found.table, _about_what_is_used(found, lang)
    for reason, part in found.account.left_out.items():
        rows = lang.plural("{count} row", "{count} rows", part.rows)
        said.append(f"{lang.say(_REASONS[reason])} ({rows}).")
    if found.opened.sheet:
        said.append(lang.say("The sheet is “{name}”.", name=found.opened.sheet))
    if isinstance(table, JoinedTable) and table.without_prediction:
        said.append(
            lang.say(
                "Cases of the second file with no prediction: {count}.",
                count=table.without_prediction,
            )
        )
    if {*roles.passed_over} - {*roles.used()}:
        said.append(lang.say("The file has other columns that may be further models."))
    if roles.pooled:
        said.append(lang.say("The rows seem to be of several data sets, and are pooled."))
    if roles.alike:
        said.append(
            lang.say("The rows are taken as independent, although an id or a site repeats.")
        )
    return said


def for_the_file(formatter: Formatter, found: FileEvaluation) -> Formatter:
    cluster = found.plan.roles.cluster or ""
    return replace(formatter, of_patients=not PATIENTS.isdisjoint(words_of(cluster)))


def about_the_truth(roles: Roles, lang: Language) -> str:
    columns = [*roles.highest_of.get(roles.truth, roles.columns_of(roles.truth))]
    if len(columns) == 1:
        return lang.say("The actual classes are in the column “{column}”.", column=roles.truth)
    return lang.say("The actual classes are in the columns {columns}.", columns=listed(columns, 5))


def _about_model(model: ModelPlan, plan: Plan, lang: Language) -> str:
    labels, scores = model.prediction.labels, model.prediction.scores
    if labels in plan.roles.highest_of:
        return lang.say(
            "Of the columns “{column}”, the highest gives the predicted class.", column=labels
        )
    if not model.uses_labels:
        return lang.say("The column “{column}” was read as scores.", column=scores)
    said = lang.say("The column “{column}” was read as predicted labels.", column=labels)
    of_scores = lang.say("Its scores are in “{column}”.", column=scores)
    return f"{said} {of_scores}" if scores else said


def _merges(plan: Plan, lang: Language) -> list[str]:
    spellings: dict[int, dict[str, None]] = defaultdict(dict)
    for label in plan.labels:
        if label.place is not None and label.column != plan.roles.group:
            spellings[label.place][clean_name(label.text[:200])] = None
    return merges([[*texts] for _, texts in sorted(spellings.items()) if len(texts) > 1], lang)


def _unused(table: Table, plan: Plan) -> list[str]:
    used = {part for name in plan.roles.used() for part in table.parts(name)}
    used |= {table.id} if isinstance(table, JoinedTable) and table.id else set()
    return [name for name in table.places if name not in used]
