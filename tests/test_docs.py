"""The manual names every setting, route, parameter and metric."""

import re
import subprocess
from pathlib import Path

import pytest

from mcc_calculator.options.files import FileOptions
from mcc_calculator.settings import Settings
from mcc_calculator.stats.metrics import METRICS
from mcc_calculator.web.api.requests import MccRequest
from mcc_calculator.web.pages import PAGES
from mcc_calculator.web.pages.calculator import CalculatorState
from tests.server import COMMAND

ROOT = Path(__file__).parent.parent
DOCUMENTS = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
MANUAL = "".join(path.read_text() for path in DOCUMENTS)


def test_settings_parameters_and_metrics():
    settings = [f"MCC_{name.upper()}" for name in Settings.model_fields]
    fields = [
        name for model in (CalculatorState, MccRequest, FileOptions) for name in model.model_fields
    ]
    assert [name for name in (*settings, *fields, *METRICS) if f"`{name}`" not in MANUAL] == []


def test_routes(client):
    paths = [*client.app.openapi()["paths"], *(page.path for page in PAGES)]
    assert [path for path in paths if path not in MANUAL] == []


def test_links_lead_somewhere():
    for path in DOCUMENTS:
        for target in re.findall(r"\]\(([\w./]+)[#)]", path.read_text()):
            assert (path.parent / target).exists(), (path.name, target)


@pytest.mark.parametrize("name", ["tutorial.md", "python.md", "files.md"])
def test_the_output_that_is_shown_is_real(capsys, name):
    page = (ROOT / "docs" / name).read_text()
    programs = re.findall(r"(?s)```python\n(.*?)```\s*```text\n(.*?)```", page)
    for code, shown in programs:
        exec(code, {})
        assert capsys.readouterr().out == shown
    consoles = "".join(re.findall(r"(?s)```console\n(.*?)```", page))
    commands = re.findall(r"(?s)\$ mcc-calculator ([^\n]+)\n(.*?)…", consoles)
    for command, output in commands:
        printed = subprocess.check_output([COMMAND, *command.split()], cwd=ROOT, text=True)
        assert printed.startswith(output)
    assert programs or commands
