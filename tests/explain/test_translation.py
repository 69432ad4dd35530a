"""A pseudo-locale brackets every translated message, so that whatever is left has escaped."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog

from mcc_calculator.explain.language import CODES, Language, language
from mcc_calculator.explain.problems import MESSAGES
from mcc_calculator.web import visit
from scripts.catalogues import source_messages
from tests.client import EXAMPLE
from tests.site import ADDRESSES

FILES = ["/files/" + name for name in ("card.svg", "cases.svg", "prevalence.svg", "intervals.svg")]
# Symbols, and the sample file's own words.
UNTRANSLATED = {"ROC", "AUC", "Wilcoxon", "MCC", "API", "TP", "TN", "FP", "FN"} | {
    *("diagnosis", "logistic", "regression", "naive", "bayes", "fold", "malignant", "benign"),
    *("random", "forest", "decision", "tree", "utf", "cp", "gb"),
}


@pytest.fixture(scope="module")
def pseudo():
    catalog = Catalog("en")
    for message in source_messages():
        if message.pluralizable:
            catalog.add(message.id, [f"⟦{form}⟧" for form in message.id])
        elif message.id:
            catalog.add(message.id, f"⟦{message.id}⟧")
    return Language("en", catalog)


@pytest.fixture
def in_pseudo(pseudo, monkeypatch):
    monkeypatch.setattr(visit, "negotiate", lambda *_: pseudo)


class VisibleText(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.parts, self.skipped = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if self.skipped or tag == "style" or attributes.get("translate") == "no":
            if not self.skipped or tag == self.skipped[0]:
                self.skipped.append(tag)
            return
        said = ("aria-label", "title", "placeholder", "data-done", "data-offline", "data-too-large")
        self.parts += [attributes.get(name) or "" for name in said]

    def handle_endtag(self, tag):
        if self.skipped[-1:] == [tag]:
            self.skipped.pop()

    def handle_data(self, data):
        if not self.skipped:
            self.parts.append(data)


def escaped_words(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(re.findall("[A-Za-z]{2,}", text)) - UNTRANSLATED


@pytest.mark.parametrize("address", [*ADDRESSES, *FILES, "/multiclass/files/heat-map.svg"])
def test_no_text_escapes_translation(client, in_pseudo, address):
    text = " ".join(VisibleText(client.get(address).text).parts)
    assert "⟦" in text
    assert escaped_words(text) == set()


def test_no_text_escapes_in_exports(client, in_pseudo):
    markdown = client.get("/files/steps.md").text
    assert escaped_words(re.sub(r"(?s)\$\$.*?\$\$", "", markdown)) == set()
    found = client.get("/api/v1/mcc", **EXAMPLE | {"fp": 0, "tn": 0}).json()
    said = [found["undefined_reason"], *found["interpretation"], found["metrics"]["fpr"]["reason"]]
    assert escaped_words(" ".join(said)) == set()


def test_every_problem_that_is_raised_has_a_message():
    source = "".join(path.read_text() for path in (Path(__file__).parents[2] / "app").rglob("*.py"))
    assert set(re.findall(r'Problem\(\s*"(\w+)"', source)) <= MESSAGES.keys()


def test_the_eight_languages_are_shipped():
    assert set(CODES) >= {"en", "pt-BR", "fr", "es", "de", "zh-Hans", "ja", "ar"}


@pytest.mark.parametrize("code", CODES)
def test_every_page_renders_in_every_language(client, code):
    for address in ADDRESSES:
        reply = client.get(f"{address}&lang={code}")
        assert reply.status_code in (200, 404, 422)
        assert f'<html lang="{code}" dir="{"rtl" if code == "ar" else "ltr"}"' in reply.text
        assert not re.search(r"\{[a-z_]+\}", " ".join(VisibleText(reply.text).parts))
        assert reply.status_code == 404 or f'hreflang="{code}" href="http://test/' in reply.text


def test_an_arabic_list_isolates_each_name_once():
    arabic = language("ar")
    assert arabic.join([arabic.say("“{name}”", name="-1"), ">50K"]).count("\u2068") == 2
