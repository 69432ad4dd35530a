"""A sentence for each way in which input can be refused: the cause, then the way out."""

from ..reading.problem import Problem
from .language import Language, message

MESSAGES = {
    # Typed values
    "empty": message("Enter a number, or 0 for none."),
    "missing": message("This value is needed."),
    "not_a_number": message("This is not a number. Write it in digits."),
    "not_finite": message("Enter a finite number."),
    "negative": message("This cannot be negative."),
    "rate": message(
        "Enter a whole number of cases, not a rate. A normalised matrix gives a different MCC."
    ),
    "ambiguous": message(
        "This could be {small} or {large}. Write it without a thousands separator."
    ),
    "bad_grouping": message("The separators do not make one number. Use digits only."),
    "too_large": message("This is too large. The limit is {limit}."),
    "too_long": message("This is too long. The limit is {limit} characters."),
    "extreme_exponent": message("The exponent is too large to work with."),
    "out_of_range": message("Enter a value from {low} to {high}."),
    "not_a_share": message("Enter a share from 0 to 1, or a percentage with its % sign."),
    "not_a_choice": message("Use one of these: {choices}."),
    "invalid": message("This value is not in the expected form."),
    "one_design": message("Give either the counts of both models, or the eight paired counts."),
    # Matrices
    "empty_paste": message("Paste a matrix first."),
    "no_matrix": message("No table of counts was found in this text."),
    "elided": message("This matrix was printed with “…” in place of some cells. Print it in full."),
    "uneven_rows": message(
        "The rows differ in length: row {row} has {found} where {expected} were expected. "
        "Write 0 in empty cells."
    ),
    "not_square": message(
        "A confusion matrix is square, with at least two classes. This one is {rows} × {columns}."
    ),
    "maybe_totals": message(
        "The last row and column add up like totals. Choose whether they are totals or a class."
    ),
    "repeated_heading": message("A class name occurs twice. Give each class its own name."),
    "headings_differ": message(
        "The rows and the columns have no class name in common. Use the same names on both, or "
        "paste the counts alone."
    ),
    "label_count": message("Give one name for each class, or none."),
    "too_many_classes": message("There are too many classes. The limit is {limit}."),
    "not_two_classes": message("This matrix has more than two classes."),
    # Files
    "no_file": message("Choose a file, or paste two columns."),
    "empty_file": message("This file is empty."),
    "unreadable": message(
        "This file could not be read. Save it as CSV (UTF-8), xlsx or Parquet and try again."
    ),
    "bad_quotes": message(
        "A quotation mark in this file is out of place, so its rows cannot be told apart."
    ),
    "one_column": message(
        "Only one column was found. Two are needed: the actual classes and the predictions."
    ),
    "no_rows": message("No row has a value in all of the chosen columns."),
    "extra_cells": message(
        "Line {line} has more cells than there are columns. A value may contain the separator "
        "without being quoted."
    ),
    "too_many_rows": message("This file has too many rows. The limit is {limit}."),
    "too_many_columns": message("This file has too many columns. The limit is {limit}."),
    "too_many_groups": message("There are too many groups. The limit is {limit}."),
    "workbook_too_large": message(
        "This workbook is too large to unpack. The limit is {limit} MB. Save the sheet as CSV."
    ),
    "no_such_column": message("There is no column “{name}”. The columns are: {choices}."),
    "no_such_sheet": message("There is no sheet “{name}”. The sheets are: {choices}."),
    "same_column": message("This column already holds the actual classes. Choose another."),
    "which_truth": message("Choose the column that holds the actual classes."),
    "which_positive": message("Choose the positive class: {choices}."),
    "no_such_class": message("“{name}” is not one of the classes: {choices}."),
    "which_kind": message(
        "The column “{column}” holds whole numbers that are not all classes. Choose whether they "
        "are labels or scores."
    ),
    "which_threshold": message(
        "The scores in “{column}” are not all between 0 and 1. Choose a threshold."
    ),
    "which_na": message(
        "“{value}” in the column “{column}” may be a class or a missing value. Choose which."
    ),
    "stray_label": message(
        "“{value}” on line {line} does not look like the other classes in “{column}”. Choose "
        "whether to leave such rows out or to keep it as a class."
    ),
    "stray_score": message(
        "“{value}” on line {line} is not a score like the rest of “{column}”. Correct it, or "
        "choose to leave such rows out."
    ),
    "ambiguous_score": message(
        "In the column “{column}”, the comma in “{value}” may mark decimals or thousands. Save "
        "the numbers without thousands separators."
    ),
    "no_shared_label": message(
        "The columns “{truth}” and “{column}” have no label in common. Choose other columns, or "
        "give the classes the same names in both."
    ),
    "scores_need_two_classes": message(
        "Scores need two actual classes, but “{column}” has more. Choose a column of predicted "
        "labels."
    ),
    "pairs_need_two_classes": message("Two models can be compared only on two classes."),
    # Requests
    "body_too_large": message("This is too much data. The limit is {limit} MB."),
    "busy": message("The server is busy with other files. Try again in a few seconds."),
    "not_found": message("There is no page at this address."),
    "bad_request": message("This request could not be understood."),
    "server_error": message("Something went wrong on our side. Please try again."),
}


def explain_problem(problem: Problem, lang: Language) -> str:
    return lang.say(MESSAGES[problem.code], **problem.details)
