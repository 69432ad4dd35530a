"""Fetches Pyodide and the wheels through npm and pip, which know the user's own mirrors."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
_WHEELS = Path(__file__).with_name("wheels.txt")
_FOR_PYODIDE = (
    *("--python-version", "3.14", "--ignore-requires-python", "--only-binary", ":all:"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux2014_x86_64"),
)


class ExportError(Exception):
    """Its message is for the user."""


def run(program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        raise ExportError(f"This needs {program}, which comes with Node.js 26 or later.")
    done = subprocess.run([found, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        raise ExportError(f"{Path(program).name} failed:\n{done.stderr.strip()[-2000:]}")


def fetch_pyodide(work: Path) -> Path:
    """The folder of its files."""
    run("npm", "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--pack-destination", work)
    packed = work / f"pyodide-{PYODIDE}.tgz"
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        raise ExportError(f"Pyodide {PYODIDE} does not have the expected hash, so it is not used.")
    with tarfile.open(packed) as archive:
        archive.extractall(work, filter="data")
    return work / "package"


def fetch_wheels(work: Path) -> list[Path]:
    pip = "-m", "pip", "download", "--no-deps", "--require-hashes", *_FOR_PYODIDE
    run(sys.executable, *pip, "--requirement", _WHEELS, "--dest", work / "wheels")
    return sorted((work / "wheels").iterdir())
