"""The roles of a file's columns in words: their names, the reasons, and a reading in one line."""

from ..options.files import COLUMN_ROLES
from ..problem import listed
from ..reading.files.plan import Plan, Reason, Roles
from .language import Language, message

ROLE_NAMES = {
    "truth": message("Actual classes"),
    "predicted": message("Predictions"),
    "probabilities": message("Probability of one class"),
    "group": message("Subgroup or fold"),
    "cluster": message("Patient or case id"),
    "run": message("Run or seed"),
    "dataset": message("Data set or task"),
    "model": message("Name of the model"),
    "count": message("Number of cases"),
    "weight": message("Sampling weight"),
    "split": message("Training or test"),
}
REASONS: dict[Reason, str] = {
    "known_tool": message("A known tool writes it so."),
    "heading": message("By its heading."),
    "values": message("By its values."),
    "second_file": message("It is in the file of actual classes."),
    "named_after": message("The truth and a prediction share a name."),
    "for_each_class": message("A column for each class."),
    "same_values": message("It repeats another column."),
    "has_scores": message("A column of scores yields it."),
    "marks_errors": message("It only marks right and wrong."),
    "same_classes": message("It has the same classes."),
    "probabilities": message("Its values lie from 0 to 1."),
    "agrees": message("It follows the actual classes."),
    "only_one": message("No other column fits."),
    "other_labels": message("Its labels are not the actual classes."),
    "feature": message("It looks like a feature."),
    "bookkeeping": message("Its heading names no result."),
    "a_truth": message("It seems to be another truth."),
    "of_labels": message("It belongs to a column of labels."),
    "confidence": message("It looks like a confidence."),
    "runner_up": message("It is not the final answer."),
    "other_task": message("It predicts something else."),
    "same_cases": message("Each value has the same cases."),
    "tabulated": message("Each combination has one row."),
    "one_truth_each": message("Equal values have the same class."),
    "ids_repeat": message("It looks like an id that repeats."),
}


def in_brief(roles: Roles, plan: Plan | None, lang: Language) -> list[tuple[str, str]]:
    """What is used as what: the name of each role, and its columns."""
    predicted = listed([one.name for one in roles.predictions], 4)
    found = [(ROLE_NAMES["truth"], roles.truth), (ROLE_NAMES["predicted"], predicted)]
    if plan and len(plan.classes) == 2 and not (roles.sets or roles.wide_labels):
        found.append((message("Positive class"), plan.classes[0]))
    found += [(ROLE_NAMES[role], getattr(roles, role)) for role in COLUMN_ROLES]
    return [(lang.say("{label}:", label=lang.say(role)), name) for role, name in found if name]
