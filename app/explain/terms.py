"""The names of cells, totals, metrics and methods."""

from dataclasses import dataclass

from .language import message

CELL_SYMBOLS = {
    # Translators: the four cells' abbreviations, as formulas show them. Letters only.
    "tp": message("TP"),
    "fn": message("FN"),
    "fp": message("FP"),
    "tn": message("TN"),
}
CELL_NAMES = {
    "tp": message("True positives"),
    "fn": message("False negatives"),
    "fp": message("False positives"),
    "tn": message("True negatives"),
}
TOTAL_NAMES = {
    "predicted_positive": message("Predicted positive"),
    "actual_positive": message("Actually positive"),
    "actual_negative": message("Actually negative"),
    "predicted_negative": message("Predicted negative"),
}
PAIRED_NAMES = (
    message("Both right"),
    message("Only A right"),
    message("Only B right"),
    message("Both wrong"),
)


@dataclass(frozen=True, slots=True)
class MetricTerms:
    name: str
    question: str


METRIC_TERMS = {
    "accuracy": MetricTerms(
        message("Accuracy"), message("Of all cases, how many did it get right?")
    ),
    "precision": MetricTerms(
        message("Precision (PPV)"), message("When it says “{positive}”, how often is it right?")
    ),
    "recall": MetricTerms(
        message("Recall (sensitivity)"),
        message("Of the “{positive}” cases, how many does it find?"),
    ),
    "specificity": MetricTerms(
        message("Specificity"), message("Of the “{negative}” cases, how many does it recognise?")
    ),
    "f1": MetricTerms(message("F1 score"), message("How good are precision and recall together?")),
    "npv": MetricTerms(
        message("Negative predictive value (NPV)"),
        message("When it says “{negative}”, how often is it right?"),
    ),
    "balanced_accuracy": MetricTerms(
        message("Balanced accuracy"),
        message("What would the accuracy be if both classes were the same size?"),
    ),
    "informedness": MetricTerms(
        message("Informedness (Youden’s J)"),
        message("How much does the actual class change what is predicted?"),
    ),
    "markedness": MetricTerms(
        message("Markedness"), message("How much does a prediction tell about the actual class?")
    ),
    "kappa": MetricTerms(
        message("Cohen’s kappa"), message("How far does the agreement go beyond chance?")
    ),
    "fpr": MetricTerms(
        message("False positive rate"),
        message("Of the “{negative}” cases, how many raise a false alarm?"),
    ),
    "fnr": MetricTerms(
        message("False negative rate"), message("Of the “{positive}” cases, how many does it miss?")
    ),
    "prevalence": MetricTerms(
        message("Prevalence"), message("Of all cases, how many are “{positive}”?")
    ),
    "lr_positive": MetricTerms(
        message("Positive likelihood ratio"),
        message("By what factor does a positive result multiply the odds of “{positive}”?"),
    ),
    "lr_negative": MetricTerms(
        message("Negative likelihood ratio"),
        message("By what factor does a negative result multiply the odds of “{positive}”?"),
    ),
    "odds_ratio": MetricTerms(
        message("Diagnostic odds ratio"),
        message(
            "How many times higher are the odds of a positive result in “{positive}” cases "
            "than in the others?"
        ),
    ),
}

PAPER_METRICS = {
    "recall": message("Sensitivity"),
    "specificity": message("Specificity"),
    # Translators: positive and negative predictive value, as a table abbreviates them.
    "precision": message("PPV"),
    "npv": message("NPV"),
}

REASONS = {
    "no_cases": message("There are no cases yet: every count is zero."),
    "predicted_positive": message("Nothing was predicted “{positive}”."),
    "predicted_negative": message("Nothing was predicted “{negative}”."),
    "actual_positive": message("No case is actually “{positive}”."),
    "actual_negative": message("No case is actually “{negative}”."),
    "one_class": message("Every case and every prediction belongs to the same class."),
    "one_actual": message("Every case actually belongs to the same class."),
    "one_predicted": message("Every case was predicted to be the same class."),
    "no_false_positives": message("Infinite, because there are no false positives."),
    "no_true_negatives": message("Infinite, because there are no true negatives."),
    "one_error_missing": message("Infinite, because one kind of error never occurs."),
}


@dataclass(frozen=True, slots=True)
class MethodTerms:
    name: str
    source: str
    doi: str = ""


METHOD_TERMS = {
    "score_likelihood": MethodTerms(message("score–likelihood"), "Lang 2008", "10.1002/sim.3391"),
    "fisher_z": MethodTerms(message("Fisher z"), "Itaya et al. 2025", "10.1002/sim.10303"),
    "bootstrap": MethodTerms(
        message("percentile bootstrap"), "Efron 1979", "10.1214/aos/1176344552"
    ),
    "padded_fisher_z": MethodTerms(
        message("padded Fisher z"), "Itaya et al. 2025", "10.1002/sim.10303"
    ),
    "zou": MethodTerms(message("Zou’s method"), "Zou 2007", "10.1037/1082-989X.12.4.399"),
    "wilson": MethodTerms(message("Wilson"), "Wilson 1927"),
    "clopper_pearson": MethodTerms(message("Clopper–Pearson"), "Clopper & Pearson 1934"),
    "wilson_jaccard": MethodTerms(message("Wilson, transformed"), "Wilson 1927"),
    "newcombe": MethodTerms(message("Newcombe"), "Newcombe 1998"),
    "miettinen_nurminen": MethodTerms(message("Miettinen–Nurminen"), "Miettinen & Nurminen 1985"),
    "adjusted_logit": MethodTerms(message("adjusted logit"), "Gart 1966"),
    "padded_logit": MethodTerms(
        message("padded logit"), "Takahashi et al. 2022", "10.1007/s10489-021-02635-5"
    ),
    "delong": MethodTerms(message("DeLong"), "DeLong et al. 1988"),
}
