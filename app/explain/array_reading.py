"""What was merged or left out when arrays were read, in sentences."""

from ..problem import listed
from .language import Language


def merges(spellings: list[list[str]], lang: Language) -> list[str]:
    said = (listed(texts) for texts in spellings[:10])
    return [lang.say("These were read as one class: {labels}.", labels=labels) for labels in said]


def about_arrays(merged: list[list[str]], left_out: int, lang: Language) -> list[str]:
    """Rows without a prediction have a sentence of their own, beside the MCC."""
    said = merges(merged, lang)
    if left_out:
        said.append(
            lang.plural(
                "{count} row was left out, for lack of an actual class or a weight.",
                "{count} rows were left out, for lack of an actual class or a weight.",
                left_out,
            )
        )
    return said
