"""Pastes, undoing and names, on the pages that have more than one 2×2."""

import html
import re

import pytest

from tests.client import EXAMPLE, address_of, link_of, mcc_of, text_of

BOTH = {f"{model}_{cell}": count for model in "ab" for cell, count in EXAMPLE.items()}


def fields_of(reply):
    """What a browser would send back."""
    fields = {}
    for name, value in re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"', reply.text):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields


def counts_of(reply, model):
    return [int(fields_of(reply)[f"{model}_{cell}"][0]) for cell in ("tp", "fn", "fp", "tn")]


def test_a_comparison_says_how_it_read_a_paste_and_can_turn_it(client):
    pasted = client.live("/compare", **BOTH, apply="paste", into="b_fn", paste="[[1, 2], [3, 4]]")
    assert (counts_of(pasted, "a"), counts_of(pasted, "b")) == ([50, 5, 10, 40], [4, 3, 2, 1])
    assert "second class was taken as positive" in text_of(pasted)
    swapped = client.live("/compare", **fields_of(pasted), apply="b_swap-classes")
    turned = client.live("/compare", **fields_of(swapped), apply="b_swap-errors")
    assert (counts_of(swapped, "b"), counts_of(turned, "b")) == ([1, 2, 3, 4], [1, 3, 2, 4])
    assert "in its columns" in text_of(turned)
    assert "pasted matrix" not in text_of(
        client.live("/compare", **fields_of(turned) | {"b_tp": 9})
    )


def test_a_refused_paste_in_a_comparison_can_be_corrected(client):
    refused = client.live("/compare", **BOTH, apply="paste", into="b_tp", paste="1 2\n3 x")
    assert "1 2\n3 x</textarea>" in refused.text
    assert '<option value="b" selected>' in refused.text
    mended = client.live("/compare", **BOTH, apply="paste", paste_for="b", paste="1 2\n3 4")
    assert counts_of(mended, "b") == [1, 2, 3, 4]


def test_a_blank_in_a_comparison_is_mentioned_while_typing_and_marked_on_enter(client):
    typing, entered = (
        client.live("/compare", **BOTH | {"a_fn": ""}, **x) for x in ({}, {"entered": ""})
    )
    assert ("all eight counts" in typing.text, 'id="a_fn-error"' in typing.text) == (True, False)
    assert 'id="a_fn-error"' in entered.text


@pytest.mark.parametrize(
    ("grows", "cells", "labels"),
    [(False, "0 2 3 4 5 6 7 8 9", "a B c"), (True, "0 2 3 0 4 5 6 0 7 8 9 0 0 0 0 0", "a B c ")],
)
def test_undoing_a_removal_keeps_what_was_typed_since(client, grows, cells, labels):
    fields = fields_of(
        client.live("/multiclass", cell=[*"123456789"], label=[*"abc"], apply="shrink")
    )
    fields["cell"][0], fields["label"][1] = "0", "B"
    if grows:
        fields = fields_of(client.live("/multiclass", **fields, apply="grow"))
    undone = fields_of(client.live("/multiclass", **fields, apply="undo"))
    assert (" ".join(undone["cell"]), " ".join(undone["label"])) == (cells, labels)


def test_two_classes_may_not_be_given_one_name_but_a_link_that_has_them_opens(client):
    typed = client.live("/multiclass", cell=[*"123456789"], label=["a", " a", "c"])
    link = client.get("/multiclass", matrix="1-2-3_4-5-6_7-8-9", label=["a", "a", "c"])
    assert (typed.status_code, link.status_code, mcc_of(link) is None) == (422, 200, False)
    assert all("occurs twice" in reply.text for reply in (typed, link))


def test_a_large_paste_keeps_its_numbers_when_the_language_changes(client):
    paste = "\n".join("\t".join("1.200" if i == j else "3" for j in range(25)) for i in range(25))
    first = client.live("/multiclass", paste=paste, apply="paste", lang="de")
    english = client.post("/multiclass", data=fields_of(first) | {"paste": paste, "new_lang": "en"})
    later = client.live("/multiclass", **fields_of(english), paste=paste, toggle="steps")
    assert mcc_of(first) == mcc_of(english) == mcc_of(later) > 0.9


def test_a_region_stays_with_the_visitor(client):
    page = client.get("/", lang="es-MX", **EXAMPLE)
    typed = client.live("/calculate", **fields_of(page) | {"tp": "1,500"})
    assert "tp=1500&" in address_of(typed)
    assert "lang=es-MX" in address_of(typed)


def test_presenting_keeps_the_open_panels_and_leads_on(client):
    shown = client.get(link_of(client.get("/", **EXAMPLE, show="whatif"), "Present"))
    assert ('id="steps"' in shown.text, 'id="whatif"' in shown.text) == (True, False)
    assert "show=whatif" in link_of(shown, "Stop presenting")
    onward = link_of(client.get("/lessons/four-boxes", present=1), "Next lesson")
    assert onward == "/lessons/why-this-formula?present=1"


def test_the_home_page_is_named_for_the_coefficient_and_not_for_its_example(client):
    head = client.get("/").text.partition("<link")[0]
    assert (head.count("Matthews correlation coefficient"), "0.716" in head) == (2, False)
    assert "0.716" in client.get("/", **EXAMPLE).text.partition("<link")[0]
