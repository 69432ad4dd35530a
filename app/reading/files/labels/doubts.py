"""The table of labels: each distinct text of each used column, and whether it is in doubt."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np

from ....options.cases import Answer, Fate
from ....options.files import FileOptions
from ....problem import Problem, Problems, listed
from ....text.labels import (
    MISSING,
    NEGATIVE,
    POSITIVE,
    are_foreign,
    codes_for_none,
    is_conventional,
    is_fractional,
    is_number,
    label_key,
    renumbering,
    without_full_stop,
)
from ..columns import Columns
from ..plan import Label, Roles
from .spellings import meanings
from .strays import (
    END_MARKS,
    Tally,
    beside_undoubted_truth,
    could_be_a_class,
    lines_of_totals,
    mistyped,
    strays_in,
    without_strays,
)

_MOST_QUESTIONS = 50
_USUAL_ANSWERS = {"na": "missing", "unlabelled": "missing", "stray": "drop", "merge": "no"}
_CODES = {
    "na": "which_na",
    "unlabelled": "which_na",
    "stray": "stray_label",
    "merge": "which_merge",
}


def label_table(columns: Columns, roles: Roles, options: FileOptions) -> list[Label]:
    names = roles.class_columns()
    listed_labels = {name: _labels_of(columns, name) for name in names}
    tallies = {name: _tally(labels) for name, labels in listed_labels.items()}
    for name in tallies.keys() - {*roles.columns_of(roles.truth), *roles.highest_of}:
        listed_labels[name] = _shifted(listed_labels[name], tallies[names[0]], options)
        listed_labels[name] = _without_full_stops(listed_labels[name], tallies[names[0]])
        tallies[name] = _tally(listed_labels[name])
    # NA and its like are missing beside numbers or yes and no. Beside words they may be a class.
    na_is_clear = all(
        all(map(is_number, x)) or is_conventional(x) for x in map(without_strays, tallies.values())
    )
    strays = strays_in(columns, roles, tallies)
    merges = _doubtful_merges(listed_labels, tallies, names[0])
    truths = roles.columns_of(roles.truth)
    predicted = {key for name in names if name not in truths for key in tallies[name]}
    unlabelled = codes_for_none(
        tallies[names[0]].keys(), {x for name in names[1:] for x in tallies[name]}
    )
    actual = tallies[names[0]].keys() - strays[names[0]] - unlabelled
    spelt = {label_key(x.text): x.text for x in listed_labels[names[0]]}
    # A column for each class or label has no free text, and sets have no one class.
    plain = [] if roles.sets or roles.wide_labels else names[1:]
    unknown = {
        x: meanings(
            beside_undoubted_truth(columns, x, names[0], strays[names[0]]) & tallies[x].keys(),
            actual,
            [*map(label_key, roles.highest_of.get(x, {}).values())],
        )
        for x in plain
    }

    def judged(label: Label) -> Label:
        key = label_key(label.text)
        if label.fate == "same":
            return label
        if not key:
            return label if roles.sets else replace(label, fate="missing")
        if key in MISSING:
            is_in_use = key in spelt and any(
                key == label_key(x.text) for x in listed_labels[names[-1]]
            )
            likely: Fate = "class" if is_in_use and len(names) > 1 else "missing"
            return replace(label, fate="missing", doubt="" if na_is_clear else "na", likely=likely)
        if label.column == names[0] and key in unlabelled:
            return replace(label, fate="missing", doubt="unlabelled")
        meaning = unknown.get(label.column, {}).get(key)
        if key in strays[label.column] or meaning is not None:
            meant = key.strip(END_MARKS)
            same_as = meant if meant in tallies[label.column] and meant != key else ""
            same_as = spelt[meaning] if meaning else same_as
            is_a_class = key in spelt and key in predicted and could_be_a_class(key, label.column)
            is_a_class |= label.column in roles.highest_of
            likely = "class" if is_a_class else "drop" if label.column in truths else "missing"
            return replace(
                label, doubt="stray", same_as=same_as, likely="same" if same_as else likely
            )
        other = merges.get((label.column, label.text))
        return replace(label, doubt="merge", same_as=other, likely="apart") if other else label

    table = [judged(label) for labels in listed_labels.values() for label in labels]
    table += _stray_scores(columns, roles)
    if roles.group and roles.group not in names:
        table += _groups(columns, roles.group)
    answers = {(answer.column, answer.label): answer for answer in options.fate}
    totals = lines_of_totals(columns, names, tallies) if options.stray == "keep" else set()
    scores = {*roles.score_columns()}
    return [
        _answered(x, answers.get((x.column, x.text)), x.column in scores, roles, options, totals)
        for x in table
    ]


def _shifted(labels: list[Label], truth: Tally, options: FileOptions) -> list[Label]:
    """Classes that one column numbers from 0 and the other from 1."""
    own = {label_key(label.text) for label in labels} - {"", *MISSING}
    shifted = {} if options.renumber == "no" else renumbering(own, truth.keys())
    if shifted and options.renumber == "auto":
        raise Problem.choice("which_numbering", "renumber", ["yes", "no"], column=labels[0].column)
    meant = (shifted.get(label_key(label.text)) for label in labels)
    return [
        replace(x, fate="same", same_as=y) if y else x for x, y in zip(labels, meant, strict=True)
    ]


def _without_full_stops(labels: list[Label], truth: Tally) -> list[Label]:
    def as_meant(label: Label) -> Label:
        key = label_key(label.text)
        meant = without_full_stop(key)
        is_meant = key not in truth and meant in truth
        return replace(label, fate="same", same_as=meant) if is_meant else label

    return [*map(as_meant, labels)]


def _labels_of(columns: Columns, name: str) -> list[Label]:
    column = columns.texts[name]
    counts = column.counts_without(columns.ragged).tolist()
    return [Label(name, text, n) for text, n in zip(column.texts, counts, strict=True) if n]


def _tally(labels: list[Label]) -> Tally:
    tally: Tally = Counter()
    for label in labels:
        if (key := label_key(label.same_as or label.text)) and key not in MISSING:
            tally[key] += label.count
    return tally


def _doubtful_merges(
    labels: dict[str, list[Label]], tallies: dict[str, Tally], truth: str
) -> dict[tuple[str, str], str]:
    """For each doubted spelling, the text that it would join: C and c, or si and ja."""
    found = {}
    if not is_conventional(tallies[truth]):
        texts = {label.text.strip(): label.text for label in labels[truth]}
        capitals = (x for x in texts if len(x) == 1 and x.isupper() and x.lower() in texts)
        found = {(truth, texts[x]): texts[x.lower()] for x in capitals}
        # Codes such as 1.1 and 1.10 are one number, but may be two classes.
        padded = (x for x in texts if is_fractional(label_key(x)) and x.endswith("0"))
        found |= {(truth, texts[x]): texts[x.rstrip("0")] for x in padded if x.rstrip("0") in texts}
    asked = set()
    for name, tally in tallies.items():
        words = {label_key(x.text): x.text for x in labels[name]} if is_conventional(tally) else {}
        for side in (POSITIVE, NEGATIVE):
            for first, second in combinations(sorted(words.keys() & side), 2):
                if are_foreign(first, second) and second not in asked:
                    found[name, words[second]] = words[first]
                    asked.add(second)
    return found


def _stray_scores(columns: Columns, roles: Roles) -> Iterator[Label]:
    for name in roles.score_columns():
        for text, rows in sorted(columns.numbers[name].strays.items()):
            if count := np.setdiff1d(rows, columns.ragged).size:
                yield Label(name, text, count, "missing", doubt="stray")


def _groups(columns: Columns, name: str) -> list[Label]:
    """A blank or NA is a group like any other, so choosing groups never changes the whole."""
    labels = _labels_of(columns, name)
    slips = mistyped(_tally(labels))
    return [
        replace(x, doubt="stray", same_as=key.strip(END_MARKS), likely="same")
        if (key := label_key(x.text)) in slips
        else x
        for x in labels
    ]


def _answered(
    label: Label,
    answer: Answer | None,
    is_score: bool,
    roles: Roles,
    options: FileOptions,
    totals: set[str],
) -> Label:
    if answer and (answer.fate in ("missing", "drop") or not is_score):
        return replace(label, fate=answer.fate, same_as=answer.same_as, doubt="")
    blanket = getattr(options, label.doubt) if label.doubt else "ask"
    if blanket == "ask" or (is_score and blanket == "keep"):
        return label
    is_prediction = label.column not in (*roles.columns_of(roles.truth), roles.group)
    fates: dict[str, Fate] = {
        "missing": "missing",
        "class": "class",
        "drop": "missing" if is_prediction else "drop",
        # Keeping odd classes does not extend to a line that calls itself a total.
        "keep": "drop" if label_key(label.text) in totals else "class",
        "yes": "class",
        "no": "apart",
    }
    return replace(label, fate=fates[blanket], same_as="", doubt="")


def possible_answers(label: Label, is_score: bool) -> list[Answer]:
    fates: list[Fate] = ["missing", "drop"] if is_score else ["class", "missing", "drop"]
    if label.doubt == "merge":
        fates = ["apart"]
    joined = [Answer(label.column, label.text, "same", label.same_as)] if label.same_as else []
    return joined + [Answer(label.column, label.text, fate) for fate in fates]


def _blanket_answers(option: str) -> list[str]:
    return [x for x in get_args(FileOptions.model_fields[option].annotation) if x != "ask"]


def questions_about(
    labels: list[Label], columns: Columns, roles: Roles, options: FileOptions
) -> None:
    """Raises all of them at once."""
    doubted = sorted((x for x in labels if x.doubt), key=lambda x: x.likely != "same")
    if not doubted:
        return
    questions = [_question(x, labels, columns, roles) for x in doubted[:_MOST_QUESTIONS]]
    proposal = _proposal(doubted, options)
    free_text = [x for x in doubted if _is_free_text(x, roles)]
    if free_text and "unanswered" not in options.model_fields_set:
        # Leaving it out would reward a model for refusing to answer.
        proposal["unanswered"], rows = "wrong", sum(x.count for x in free_text)
        questions.append(Problem("free_text", "unanswered", answers=["wrong", "omit"], count=rows))
    raise Problems(questions, proposal)


def _is_free_text(label: Label, roles: Roles) -> bool:
    is_no_answer = (label.doubt, label.likely) in (("stray", "missing"), ("na", "missing"))
    is_predicted = label.column in roles.class_columns()[1:]
    return is_no_answer and is_predicted and could_be_a_class(label_key(label.text), label.column)


def _question(label: Label, labels: list[Label], columns: Columns, roles: Roles) -> Problem:
    is_score = label.column not in columns.texts
    if is_score:
        row = columns.numbers[label.column].strays[label.text][0]
    else:
        column = columns.texts[label.column]
        row = np.argmax(column.codes == column.texts.index(label.text))
    code = "stray_score" if is_score else _CODES[label.doubt]
    if label.likely == "same" and label.column in roles.class_columns()[1:]:
        shares_some = any(
            x.column == label.column and x.fate == "class" and not x.doubt for x in labels
        )
        code = "other_spelling" if shares_some else "no_shared_label"
    return Problem(
        code,
        label.doubt,
        answers=["drop"] if is_score else _blanket_answers(label.doubt),
        fates=[answer.written() for answer in possible_answers(label, is_score)],
        column=label.column,
        truth=roles.truth,
        value=listed([label.text.strip()]),
        other=listed([label.same_as]),
        line=str(columns.line_of(int(row))),
    )


def _proposal(doubted: list[Label], options: FileOptions) -> dict[str, str | list[str]]:
    """One answer for all of a kind, and a fate for each label that is likely otherwise."""
    usual = [x for x in doubted if x.likely not in ("class", "same")]
    proposal: dict[str, str | list[str]] = {x.doubt: _USUAL_ANSWERS[x.doubt] for x in usual}
    if own := [likely_answer(x) for x in doubted if x.likely in ("class", "same")]:
        proposal["fate"] = [answer.written() for answer in (*options.fate, *own)]
    return proposal


def likely_answer(label: Label) -> Answer:
    return Answer(label.column, label.text, label.likely, label.same_as * (label.likely == "same"))
