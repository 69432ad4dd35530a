"""Each LaTeX export compiles as it says. It needs TeX, so scripts/test-latex runs it."""

import re
import subprocess

import numpy as np
import pytest

import mcc_calculator as mcc
from mcc_calculator.explain.language import CODES
from tests.client import Client

SIGNS = r"a_b & 50% #1 $x^2 {c} \d ~e <f> |g| ≥α «h»"
NAMES = {"ar": "مريض", "ja": "ねこと犬", "zh-Hans": "恶性", "de": "bösartig", "fr": "œdème"}


def pieces(lang, name):
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, 120)
    models = {SIGNS: rng.beta(1 + 2 * truth, 2), "worse": rng.beta(3 - 2 * truth, 2)}
    given = {"group": np.arange(120) % 2, "run": np.arange(120) // 40, "lang": lang}
    results = [
        mcc.compare(np.where(truth, name, "well"), models, name, **given),
        mcc.compare(truth, models, dataset=np.arange(120) % 3, lang=lang),
        mcc.from_matrix([[1200, 1, 0], [2, 7, 1], [0, 3, 5]], [name, SIGNS, "c"], lang=lang),
    ]
    counts = {"tp": 5, "tn": 4000, "fp": 100, "fn": 50, "positive": name, "lang": lang}
    steps = Client().get("/files/steps.tex", **counts).text
    return [steps, *(table.latex() for result in results for table in result.tables.values())]


def compiled(folder, texts):
    """The pieces that name one engine and preamble go into one document. Returns its text."""
    by_head = {}
    for text in texts:
        head, body = re.fullmatch(r"((?:% .*\n)+)((?s:.*))", text).groups()
        by_head.setdefault(head, []).append(body)
    for number, (head, bodies) in enumerate(by_head.items()):
        engine, *preamble = (line[2:] for line in head.splitlines())
        lines = [r"\documentclass{article}", *preamble, r"\begin{document}"]
        source = folder / f"{number}.tex"
        source.write_text("\n".join([*lines, "\\clearpage\n".join(bodies), r"\end{document}"]))
        command = [engine.split()[-1], "-interaction=nonstopmode", "-halt-on-error", source.name]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-1500:]
        assert "Missing character" not in source.with_suffix(".log").read_text(errors="replace")
    return [head.split()[4] for head in by_head]


@pytest.mark.parametrize("lang", CODES)
def test_every_language_compiles(tmp_path, lang):
    engines = compiled(tmp_path, pieces(lang, NAMES.get(lang, "doença")))
    assert {*engines} == {"lualatex" if lang in ("ar", "ja", "zh-Hans") else "pdflatex"}


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_names_in_other_scripts_compile(tmp_path, lang):
    result = mcc.from_matrix(np.eye(4) + 1, ["恶性", "مريض", "кот", "고양이"], lang=lang)
    assert compiled(tmp_path, [result.tables["matrix"].latex()]) == ["lualatex"]
