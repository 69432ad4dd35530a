"""The bank, read as Moodle reads it, marks answers as the practice page does."""

import re
from decimal import Decimal
from math import sqrt
from xml.etree import ElementTree

import pytest

from mcc_calculator.cli import main
from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import CODES, language
from mcc_calculator.exports.question_bank import question_bank
from mcc_calculator.teaching import marking, meaning
from mcc_calculator.teaching.exercises import exercise

ENGLISH = language("en")
BANK = ElementTree.fromstring(question_bank(ENGLISH, 40, 7))


def questions(title, bank=BANK):
    names = ((x, x.findtext("name/text", "").rpartition(" ")) for x in bank)
    found = {int(seed): question for question, (own, _, seed) in names if own == title}
    assert found
    return found


def moodle_marks(question, typed):
    """The first answer that matches decides."""
    for answer in question.iter("answer"):
        key, tolerance = answer.findtext("text"), float(answer.findtext("tolerance", "0"))
        if key == "*" or abs(float(typed) - float(key)) <= tolerance + 1e-14:
            return marking.Mark(answer.get("fraction") == "100", answer.findtext("feedback/text"))
    raise AssertionError("No answer matches")


def agree(moodle, practice):
    """Moodle cannot see final zeros, so it takes 13 for the slip 13.0, which practice does not."""
    return moodle == practice or (not moodle.right and practice.comment.startswith("Not yet"))


def working(seed):
    c = exercise(seed, ENGLISH).counts
    totals = (c.tp + c.fp) * (c.tp + c.fn) * (c.tn + c.fp) * (c.tn + c.fn)
    return c, c.tp * c.tn - c.fp * c.fn, totals


def test_numerators():
    for seed, question in questions("Numerator").items():
        c, top, _ = working(seed)
        assert moodle_marks(question, top).right
        for typed in (top, -top, top + 1, c.tp * c.tn + c.fp * c.fn, c.tp + c.tn - c.fp - c.fn):
            assert moodle_marks(question, typed) == marking.mark_numerator(
                [Decimal(typed)], c, None
            )


def test_denominators():
    for seed, question in questions("Denominator").items():
        c, _, totals = working(seed)
        root = sqrt(totals)
        assert moodle_marks(question, root).right
        values = root, root * 1.02, totals, sqrt(2 * c.n), 2 * c.n
        for typed in (f"{Decimal(f'{x:.{k}g}'):f}" for x in values for k in (2, 3, 4, 6, 9, 15)):
            practice = marking.mark_denominator([Decimal(typed)], c, None)
            assert agree(moodle_marks(question, typed), practice), (seed, typed)


def test_results():
    for seed, question in questions("MCC").items():
        c, top, totals = working(seed)
        exact = top / sqrt(totals)
        values = exact, -exact, exact + 0.02, top / totals, (c.tp + c.tn) / c.n
        for typed in (f"{x:.{k}f}" for x in values for k in (2, 3, 4, 6, 12)):
            practice = marking.mark_result([Decimal(typed)], c, None)
            assert agree(moodle_marks(question, typed), practice), (seed, typed)
        short_denominator = float(f"{sqrt(totals):.3g}")
        assert moodle_marks(question, f"{top / short_denominator:.3f}").right


def test_the_matrix_names_swapped_errors():
    for seed, question in questions("Confusion matrix").items():
        c = exercise(seed, ENGLISH).counts
        gaps = re.findall(r"\{1:NUMERICAL:(.*?)\}", question.findtext("questiontext/text"))
        rights = [int(re.match(r"%100%(\d+):0#", gap)[1]) for gap in gaps]
        assert rights == [c.tp, c.fn, c.fp, c.tn]
        assert f"~%0%{c.fp}:0#FP and FN are swapped" in gaps[1]


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Could it be luck?", "luck"),
        ("Which is better?", "higher"),
        ("Another prevalence", "clinic"),
    ],
)
def test_meanings(title, words):
    assert len(questions(title)) == 40
    for seed, question in questions(title).items():
        own = meaning.question(seed, Formatter(ENGLISH))
        right = question.findall("answer[@fraction='100']/text")
        assert [x.text for x in right] == [own.choices[own.answer]] and words in own.text


def test_no_question_shows_the_answer_to_another():
    seeds = [
        x
        for title in ("Confusion matrix", "Numerator", "Denominator", "MCC")
        for x in questions(title)
    ]
    assert sorted(seeds) == [*range(7, 167)]


@pytest.mark.parametrize("code", CODES)
def test_every_language_gives_what_moodle_imports(code, tmp_path):
    path = tmp_path / "bank.xml"
    assert main(["export", "questions", str(path), "--count", "6", "--lang", code]) == 0
    bank = ElementTree.parse(path).getroot()
    assert len({x.text for x in bank.findall("question/category/text")}) == 7
    assert len(bank.findall("question/name")) == 42
    assert {x.get("fraction") for x in bank.iter("answer")} == {"0", "100"}
    for key in bank.findall("question[@type='numerical']/answer/text"):
        assert re.fullmatch(r"\*|-?[0-9]+(\.[0-9]+)?", key.text)
    for text in bank.findall("question[@type='cloze']/questiontext/text"):
        assert text.text.count("{") == text.text.count("}") == 4


@pytest.mark.parametrize(
    "arguments",
    ["bank.txt", "bank.xml --count 0", "bank.xml --seed=-1", "bank.xml --lang xx", "no/bank.xml"],
)
def test_the_command_refuses_clearly(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "questions", *arguments.split()]) == 2
    assert capsys.readouterr().err and not [*tmp_path.iterdir()]


def test_the_site_offers_the_same_files(client):
    assert "/practice/homework" in client.get("/practice").text
    sent_on = client.get("/practice/homework?count=2&seed=5&download=1&lang=de")
    reply = client.get(sent_on.headers["location"])
    assert reply.text == question_bank(language("de"), 2, 5)
    refused = client.get("/practice/homework?count=2000&seed=5&download=1")
    assert refused.status_code == 422 and 'value="2000"' in refused.text
    address = re.search(r'href="([^"]*course.zip[^"]*)"', client.get("/lessons").text)[1]
    assert client.get(address).content.startswith(b"PK")
