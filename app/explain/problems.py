"""A sentence for each way in which input can be refused: the cause, then the way out."""

from decimal import Decimal

from ..problem import Problem
from .language import Language, message

MESSAGES = {
    # Typed values
    "empty": message("Enter a number, or 0 for none."),
    "missing": message("This value is needed."),
    "not_a_number": message("This is not a number. Write it in digits."),
    "not_finite": message("Enter a finite number."),
    "not_whole": message("Enter a whole number."),
    "negative": message("This cannot be negative."),
    "rate": message(
        "Enter a whole number of cases, not a rate. A normalised matrix gives a different MCC."
    ),
    "ambiguous": message(
        "This could be {small} or {large}. Write it without a thousands separator."
    ),
    "bad_grouping": message("The separators do not make one number. Use digits only."),
    "several_numbers": message("These are several numbers. Enter one, or paste a whole matrix."),
    "not_positive": message("Every value must be a finite number above zero."),
    "lengths_differ": message("This has {found} values where {expected} were expected."),
    "too_large": message("This is too large. The limit is {limit}."),
    "too_long": message("This is too long. The limit is {limit} characters."),
    "extreme_exponent": message("The exponent is too large to work with."),
    "out_of_range": message("Enter a value from {low} to {high}."),
    "not_a_share": message("Enter a share from 0 to 1, or a percentage with its % sign."),
    "not_a_choice": message("Use one of these: {choices}."),
    "invalid": message("This value is not in the expected form."),
    "unknown_field": message("There is no option “{name}”. Check its spelling."),
    "not_a_column": message("Give a list, an array or a column, with one value for each case."),
    "column_for_each_label": message(
        "The actual classes have a column for each of {expected} labels. Give the predictions in "
        "the same shape."
    ),
    "column_for_each_class": message(
        "This has {found} columns for {expected} classes. Give a data frame whose columns are "
        "named after the classes."
    ),
    "columns_of_models": message(
        "These columns neither name the classes nor add up to 1. Name each after its class or, if "
        "they are models, use compare."
    ),
    "models_by_name": message("Give the models by name, in a dictionary or a data frame."),
    "not_a_file": message("Give a path or an open file. For columns in memory, use evaluate."),
    "share_or_percent": message(
        "This may be a share or a percentage. Write the % sign on every percentage."
    ),
    "as_printed": message(
        "Give this figure as text, as it was printed: “0.90” says more than “0.9”."
    ),
    "size_needed": message("Enter the number of cases, or the sizes of both classes."),
    "sizes_differ": message("The sizes of the classes do not add up to the number of cases."),
    "figure_needed": message("Enter at least one reported figure."),
    "one_design": message("Give either the counts of both models, or the eight paired counts."),
    # Matrices
    "empty_paste": message("Paste a matrix first."),
    "no_matrix": message(
        "No confusion matrix was found in this text. Paste spreadsheet cells, a Markdown table, "
        "named counts such as TP=50, or the output of {tools}."
    ),
    "several_matrices": message("This text can be read as more than one matrix. Paste only one."),
    "elided": message("This matrix was printed with “…” in place of some cells. Print it in full."),
    "uneven_rows": message(
        "The rows differ in length: row {row} has {found} where {expected} were expected. "
        "Write 0 in empty cells."
    ),
    "not_square": message(
        "A confusion matrix is square, with at least two classes. This one is {rows} × {columns}."
    ),
    "totals_differ": message(
        "The counts do not add up to the totals that the text prints. Paste the whole matrix, or "
        "correct it."
    ),
    "figures_differ": message(
        "The counts do not give the sensitivity or specificity that the text prints. Paste the "
        "matrix alone."
    ),
    "class_lacks_counts": message(
        "One class has no row or no column here, so a part of the matrix may be missing. Paste "
        "the whole matrix, with nothing between its rows."
    ),
    "maybe_totals": message(
        "The last row and column add up like totals. Choose whether they are totals or a class."
    ),
    "is_a_report": message("This is a classification report, which has figures but no matrix."),
    "no_report": message(
        "No classification report was found in this text. Paste it with its heading line."
    ),
    "report_needs_two_classes": message("Only one report, of exactly two classes, can be read."),
    "repeated_heading": message("A class name occurs twice. Give each class its own name."),
    "headings_differ": message(
        "The rows and the columns have different class names. Use the same names on both, or "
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
    "other_format": message(
        "This is a {name} file, which cannot be read here. Save its table as CSV, xlsx, Parquet "
        "or JSON Lines."
    ),
    "not_one_file": message("A zip must hold exactly one file. This one holds: {names}."),
    "unpacks_too_large": message("This file is too large once unpacked. The limit is {limit} MB."),
    "json_too_large": message(
        "This JSON is too large to read whole. The limit is {limit} MB. Save it as JSON Lines, "
        "with one record a line."
    ),
    "bad_json": message("Line {line} is not valid JSON. Correct it, and choose the file again."),
    "no_records": message("This JSON has no list of records. Give one record for each case."),
    "line_too_long": message("Line {line} is too long. The limit is {limit} characters."),
    "lines_lost": message(
        "Some lines of this file could not be accounted for. Save it as CSV (UTF-8) and try again."
    ),
    "bad_quotes": message(
        "A quotation mark on line {line} runs on over what look like other rows or cells. Choose "
        "whether quoted cells end with their line."
    ),
    "one_column": message(
        "Only one column was found. Two are needed: the actual classes and the predictions."
    ),
    "no_rows": message("No row has a value in all of the chosen columns."),
    "no_predictions": message("“{column}” has no prediction for any case. Choose another column."),
    "extra_cells": message(
        "Line {line} has more cells than there are columns. A value may contain the separator "
        "without being quoted. Correct the file, or leave such rows out."
    ),
    "uneven_cells": message(
        "Line {line} has more or fewer values than there are columns, and spaces do not show "
        "which is which. Correct the file, or leave such rows out."
    ),
    "too_many_models": message("There are too many models. The limit is {limit}."),
    "too_many_predictions": message(
        "This file has too many predictions, counting every model and label. The limit is "
        "{limit}. Choose fewer models."
    ),
    "too_many_rows": message("This file has too many rows. The limit is {limit}."),
    "too_many_columns": message("This file has too many columns. The limit is {limit}."),
    "too_many_groups": message("There are too many groups. The limit is {limit}."),
    "too_many_runs": message("There are too many runs. The limit is {limit}."),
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
        "In the column “{column}”, the mark in “{value}” may set off decimals or thousands. Choose "
        "the decimal mark."
    ),
    "not_numbers": message("The column “{column}” does not hold numbers. Choose another."),
    "which_predicted": message("Choose the columns that hold the models’ predictions."),
    "is_it_the_truth": message(
        "“{column}” may be a feature or the model’s own output, and not the truth. Choose the "
        "column that holds "
        "the actual classes, or add a second file that has them."
    ),
    "unrelated": message(
        "“{column}” agrees with “{truth}” no more than chance would, so these may be the wrong "
        "columns. Choose the actual classes and the predictions."
    ),
    "which_models": message(
        "It is not certain whether these columns hold predictions: {columns}. Check which do."
    ),
    "too_good": message(
        "“{column}” matches “{truth}” perfectly, so one may be a copy of the other. Check the "
        "actual classes and the predictions."
    ),
    "doubtful_join": message(
        "Matched this way, the two files agree perfectly or no more than chance would. Check the "
        "ids that match their rows."
    ),
    "other_spelling": message(
        "“{value}” in “{column}” is none of the actual classes. It may be another spelling of "
        "“{other}”."
    ),
    "free_text": message(
        "Predictions that name no class: {count}. They are taken as no answer. Choose whether "
        "those cases count as wrong or are left out."
    ),
    "needs_scores": message(
        "“{column}” holds labels, and this setting is for scores. Remove it, or choose a column "
        "of scores."
    ),
    "needs_a_pattern": message(
        "The actual classes have a column for each label. Name the predictions likewise, with * "
        "for the label."
    ),
    "too_many_texts": message("“{column}” has too many different values. The limit is {limit}."),
    "which_direction": message(
        "The scores in “{column}” seem to be low for “{positive}”. Choose whether higher or lower "
        "scores are positive."
    ),
    "which_merge": message(
        "“{value}” and “{other}” in the column “{column}” may be one class or two. Choose which."
    ),
    "which_numbering": message(
        "The classes in “{column}” are numbered one off from the actual classes. Choose whether "
        "to renumber them to match."
    ),
    "rows_of_cases": message(
        "These look like rows of predictions, and not a matrix. Paste them on the page for files."
    ),
    "which_header": message(
        "Line {line} may number the columns, or be a case. Choose whether it is a header."
    ),
    "which_row_names": message(
        "The rows have one more cell than the header. Choose whether the first column has no "
        "heading."
    ),
    "which_sheet": message("This file has several tables. Choose one: {choices}."),
    "which_sets": message(
        "“{value}” may be one class, or a set of labels. Choose whether a case can have several."
    ),
    "which_model": message(
        "The column “{column}” seems to name each row’s model. Choose it, or none to pool all rows."
    ),
    "which_split": message(
        "The column “{column}” seems to part training from test rows. Choose it, or none to pool "
        "all rows."
    ),
    "which_part": message("Choose the part to evaluate: {choices}."),
    "which_tuning_part": message("Choose the part to tune the threshold on: {choices}."),
    "tune_or_threshold": message("Give either a threshold or a rule to tune it by, and not both."),
    "tune_on_needs_tune": message("Also give a rule to tune the threshold by."),
    "too_few_to_tune": message(
        "“{column}” has too few cases to tune a threshold on. Each run and data set needs at least "
        "two of each class."
    ),
    "which_run": message(
        "The column “{column}” may mark runs, such as seeds or repeats. Choose it, or none if it "
        "marks folds or something else."
    ),
    "which_dataset": message(
        "The column “{column}” seems to name data sets or tasks. Choose it to give each its own "
        "result, or none to pool all rows."
    ),
    "which_count": message(
        "The column “{column}” seems to say how many cases each row stands for. Choose it, or none."
    ),
    "which_weight": message("The column “{column}” may hold sampling weights. Choose it, or none."),
    "which_cluster": message(
        "The ids in “{column}” repeat. Choose it if equal ids are the same case, or none if the "
        "numbering merely starts again."
    ),
    "which_subject": message(
        "“{column}” may name a person or a topic. Choose it if rows with the same value come from "
        "one person, and otherwise none."
    ),
    "measurements": message(
        "“{column}” seems to hold measurements, and the MCC is for classes. To count each number "
        "as a class of its own, choose that the predictions are labels."
    ),
    "sequences": message(
        "Each cell of “{column}” seems to hold a sequence, with a label for each token. Give each "
        "token a row of its own."
    ),
    "threshold_of_classes": message(
        "With a column for each class, the highest gives the prediction. To use a threshold, give "
        "only the positive class’s scores."
    ),
    "which_id": message(
        "Choose the id column that both files have, or none to match their rows in order."
    ),
    "id_twice": message(
        "The id “{value}” occurs twice in the file of actual classes. Give each case once."
    ),
    "no_shared_id": message(
        "The two files have no id in common in “{column}”. Choose another column."
    ),
    "rows_differ": message(
        "The predictions have {found} rows and the actual classes {expected}. Choose an id column "
        "to match them by."
    ),
    "truths_differ": message(
        "On line {line}, an id has another actual class than it has for an earlier model. Choose "
        "another id column, or none."
    ),
    "bad_count": message(
        "Line {line} of “{column}” is not a whole number of cases. Correct it, or choose another "
        "column."
    ),
    "bad_weight": message(
        "Line {line} of “{column}” is not a weight of zero or more. Correct it, or choose another "
        "column."
    ),
    "names_no_class": message(
        "The heading “{column}” names none of the actual classes. Name each column after its class."
    ),
    "class_without_column": message(
        "“{column}” lacks a column for one of the actual classes. Add it, or choose other "
        "predictions."
    ),
    "labels_need_yes_or_no": message(
        "With a column for each label, every value must be a yes or a no, such as 1 or 0."
    ),
    "groups_of_sets": message(
        "Cases with several labels are shown by label, and cannot be grouped as well."
    ),
    "one_for_each_model": message(
        "Give one value for all models, or one for each: {expected}, not {found}."
    ),
    "no_shared_label": message(
        "The columns “{truth}” and “{column}” have no label in common. Choose other columns, or "
        "give the classes the same names in both."
    ),
    "scores_need_two_classes": message(
        "Scores need two actual classes, but “{column}” has more. Choose a column of predicted "
        "labels."
    ),
    "bad_requirement": message(
        "“{value}” is not a requirement such as “new > old”, “new > old - 0.02” or “new > 0.6”. "
        "The models are: {choices}."
    ),
    "not_compared": message("These two were not compared. Each model is compared with “{name}”."),
    "no_margin_over_datasets": message(
        "Over several data sets the verdict is that of a test, which takes no margin."
    ),
    # Requests
    "stale_findings": message("This page is out of date. Go back, and choose the file again."),
    "body_too_large": message("This is too much data. The limit is {limit} MB."),
    "stalled": message("The upload stopped arriving. Check the connection and try again."),
    "busy": message("The server is busy with other files. Try again in a few seconds."),
    "out_of_memory": message(
        "The server has too little memory free for this. Try again later, or with a smaller file."
    ),
    "needs_server": message("This needs a server, which this copy of the site does not have."),
    "too_slow": message(
        "This took longer than the server allows, which is {limit} seconds. Try a smaller file."
    ),
    "not_found": message("There is no page at this address."),
    "bad_request": message("This request could not be understood."),
    "malformed_json": message("The body of this request is not valid JSON."),
    "wrong_method": message("This address does not take that method. Use {methods}."),
    "server_error": message("Something went wrong on our side. Please try again."),
}


def explain_problem(problem: Problem, lang: Language) -> str:
    details = {
        name: lang.numbers.exact(value) if isinstance(value, Decimal) else value
        for name, value in problem.details.items()
    }
    return lang.say(MESSAGES[problem.code], **details)
