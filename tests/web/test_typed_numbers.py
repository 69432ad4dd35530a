"""The same awkward numbers, typed into every numeric field of every page."""

import html
import json
import re
from functools import cache

import pytest

from mcc_calculator.explain.language import language
from mcc_calculator.explain.problems import MESSAGES
from mcc_calculator.options.reconstruction import FIGURES
from mcc_calculator.stats.metrics import RATIO, REPORTABLE
from tests.client import ALL_PANELS, EXAMPLE, HTMX, Client, text_of

CLIENT = Client()
SCORES = "truth,score\n1,0.9\n1,2.5\n0,0.1\n0,1.2\n1,1600\n0,-3\n"
FORMS = {
    "calculator": ("/calculate", EXAMPLE | {"show": "none"}),
    "rates": ("/calculate", EXAMPLE | {"show": "rates"}),
    "intervals": ("/calculate", EXAMPLE | {"show": "intervals", "method": "bootstrap"}),
    "what if": ("/calculate", EXAMPLE | {"show": "whatif"}),
    "export": ("/calculate", EXAMPLE | {"show": "export"}),
    "separate": ("/compare", {f"{x}_{cell}": n for x in "ab" for cell, n in EXAMPLE.items()}),
    "paired": ("/compare", {"design": "paired"}),
    "multiclass": ("/multiclass", {"cell": ["5", "1", "2", "7"], "show": "none"}),
    "paper": ("/reconstruct", {"n": "4", "show": "more"}),
    "exercise": ("/practice", {}),
    "own counts": ("/practice", EXAMPLE),
    "worksheet": ("/practice/worksheet", {"count": "1"}),
    "file": ("/predictions", {"truth": "truth", "predicted": "score", "threshold": "1"}),
}
NAMES = {"positive", "negative", "a", "b", "label"}
DECIMALS = {
    *("sensitivity", "specificity", "prevalence", "population", "cost_fp", "cost_fn", "width"),
    *("threshold", "answer_result", *FIGURES),
}
ALIKE = [
    ("２", "2"), (" +٢ ", "2"), ("−2", "-2"), ("0,25", "0.25"), ("٠٫٢٥", "0.25"), ("0·25", "0.25"),
    ("25 ٪", "25%"), ("1 584", "1584"), ("1.584.000", "1584000"),
]  # fmt: skip


def send(path, fields):
    if path == "/predictions":
        return CLIENT.upload(SCORES, path, **fields)
    if path == "/practice/worksheet":
        return CLIENT.get(path, **fields)
    return CLIENT.post(path, data=fields, headers=HTMX)


@cache
def fields_of(path, **fields):
    found = re.findall(r"<input(?![^>]*\btype=)[^>]*\bname=\"(\w+)\"", send(path, fields).text)
    return sorted({*found} - NAMES)


def numeric_fields(form):
    path, fields = FORMS[form]
    found = fields_of(path, **{k: x for k, x in fields.items() if k != "cell"})
    is_a_panel = path == "/calculate" and form != "calculator"
    return [name for name in found if not (is_a_panel and name in EXAMPLE)]


@cache
def shown(form, name, text, code):
    """All that the reply says, apart from what is in its fields and links."""
    path, fields = FORMS[form]
    value = [text, *fields[name][1:]] if name == "cell" else text
    reply = send(path, fields | {name: value, "lang": code})
    assert reply.status_code in (200, 422)
    return re.sub(r"http://\S+", "", text_of(reply))


def is_asked(form, name, text, code):
    lang = language(code)
    question = lang.say(MESSAGES["ambiguous"], small=lang.numbers.exact(1.584), large="1584")
    return " ".join(question.split()) in shown(form, name, text, code)


def test_these_forms_hold_every_field_of_the_calculator():
    tried = {
        x for form, (path, _) in FORMS.items() if path == "/calculate" for x in numeric_fields(form)
    }
    assert tried == {*fields_of("/calculate", **EXAMPLE, show=ALL_PANELS, method="bootstrap")}


@pytest.mark.parametrize("code", ["en", "de", "ar"])
@pytest.mark.parametrize("form", FORMS)
def test_every_field_reads_a_number_alike_or_asks_the_same_question(form, code):
    grouped, decimal = ("1.584", "1,584") if code == "de" else ("1,584", "1.584")
    assert numeric_fields(form)
    for name in numeric_fields(form):
        for awkward, clean in ALIKE:
            assert shown(form, name, awkward, code) == shown(form, name, clean, code), (
                name,
                awkward,
            )
        asked = [text for text in (grouped, decimal) if is_asked(form, name, text, code)]
        cannot_be_thousands = (
            form == "paper" and name in FIGURES and REPORTABLE[name].range != RATIO
        )
        if cannot_be_thousands or name == "answer_denominator":  # which takes whichever is right
            assert asked == [], name
        elif name in DECIMALS:
            assert asked == [grouped], name
        else:
            assert asked == [decimal], name
            assert shown(form, name, grouped, code) == shown(form, name, "1584", code), name


def test_a_number_still_in_doubt_is_read_once_it_is_mended():
    assert is_asked("calculator", "tp", "1,584?", "en")
    assert shown("calculator", "tp", "1584?", "en") == shown("calculator", "tp", "1584", "en")


def test_the_slider_fills_in_a_threshold_with_the_languages_decimal_mark():
    reply = CLIENT.upload(SCORES, "/predictions", **FORMS["file"][1], lang="de")
    stops = json.loads(html.unescape(re.search(r'data-stops="([^"]+)"', reply.text)[1]))
    assert "0,9" in [filled_in for filled_in, *_ in stops]
