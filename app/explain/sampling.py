"""What weights and clusters mean for a result, in sentences."""

from ..stats.design import FEW_CLUSTERS, Sampling
from ..stats.estimate import Estimate
from .language import Language, message

BOTH_SOURCES = message("The intervals cover both the choice of test cases and the training runs.")


def size(n: int, sampling: Sampling | None, lang: Language, of_patients: bool = False) -> str:
    said = lang.isolated(f"n = {lang.numbers.integer(n)}")
    if sampling and sampling.clusters and of_patients:
        said = lang.plural(
            "{rows} observations from {count} patient",
            "{rows} observations from {count} patients",
            sampling.clusters.count,
            rows=n,
        )
    elif sampling and sampling.clusters:
        # Translators: a case is a patient, a document or the like, which has several rows.
        said = lang.plural(
            "{rows} observations from {count} case",
            "{rows} observations from {count} cases",
            sampling.clusters.count,
            rows=n,
        )
    elif sampling and sampling.runs > 1:
        said = lang.plural("{count} observation", "{count} observations", n)
    if not sampling or sampling.runs == 1:
        return said
    # Translators: a run is one training of a model, with its own seed or split.
    return lang.plural("{size} in {count} run", "{size} in {count} runs", sampling.runs, size=said)


def conditions(estimate: Estimate, sampling: Sampling | None, lang: Language) -> list[str]:
    said = []
    if sampling and sampling.unit:
        said.append(lang.say("The rows have sampling weights, which the intervals allow for."))
    if sampling and sampling.clusters:
        said.append(lang.say("The intervals are adjusted for clustering."))
    if sampling and sampling.runs > 1:
        said.append(lang.say(BOTH_SOURCES))
    if sampling and sampling.copies > 1:
        said.append(lang.say("Without ids, every run is taken to hold the same cases."))
    if estimate.design_effect is not None:
        effect = lang.numbers.decimal(estimate.design_effect, 1)
        said.append(lang.say("The design effect is {effect}.", effect=effect))
    return said


def few_clusters(sampling: Sampling | None, lang: Language) -> list[str]:
    if not sampling or not sampling.clusters or not 1 < sampling.clusters.count < FEW_CLUSTERS:
        return []
    return [
        lang.say(
            "Fewer than ten separate cases say little about how cases differ, so the interval is "
            "very wide."
        )
    ]


def no_test(sampling: Sampling | None, lang: Language) -> str | None:
    if not sampling:
        return None
    return lang.say(
        "There is no p-value: Fisher’s and McNemar’s tests assume independent, unweighted cases."
    )
