"""Python for the browser: Pyodide, this package and its libraries, trimmed and precompiled."""

import pickle
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from importlib.resources import as_file, files
from pathlib import Path

from ..explain.language import CODES
from ..exports.archives import zipped
from .fetching import fetch_pyodide, fetch_wheels, run

_PACKAGE = __name__.partition(".")[0]
# Moodle serves .mjs as plain text, which a browser refuses to run.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
_UNUSED = {
    "stdlib": (
        *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "_pyrepl", "dbm", "doctest.py"),
        *("ftplib.py", "imaplib.py", "mailbox.py", "multiprocessing", "pdb.py", "pickletools.py"),
        *("pydoc.py", "pydoc_data", "smtplib.py", "sqlite3", "unittest", "wsgiref", "xmlrpc"),
    ),
    "packages": ("pydantic/v1", "idna/uts46data.py", "**/*.pyi", f"{_PACKAGE}/reading/files"),
    "numpy": (
        "**/tests",
        "**/*.pyi",
        "**/*.a",
        "**/*_tests.*",
        "numpy/f2py",
        "numpy/_core/include",
    ),
}
_UNUSED_LOCALE_DATA = (
    *("time_zones", "meta_zones", "currency_names", "currency_names_plural", "currency_symbols"),
    *("unit_patterns", "unit_display_names", "date_fields", "interval_formats"),
)


def runtime_files(is_tuned: bool = True) -> dict[str, bytes]:
    """Unless `is_tuned`, nothing is trimmed or precompiled. That is the benchmark's baseline."""
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        pyodide = fetch_pyodide(work)
        shutil.unpack_archive(pyodide / "python_stdlib.zip", work / "stdlib")
        for wheel in fetch_wheels(work):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(
                    work / ("numpy" if wheel.name.startswith("numpy") else "packages")
                )
        _remove(work.glob("packages/markupsafe/_speedups*"))
        _copy_this_package(work / "packages")
        if is_tuned:
            _trim(work)
            run("node", Path(__file__).with_name("precompile.mjs"), pyodide, work)
        own = {name: (pyodide / source).read_bytes() for source, name in _OF_PYODIDE.items()}
        return own | {f"{name}.zip": _zip_of(work / name) for name in _UNUSED}


def _copy_this_package(packages: Path) -> None:
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(__file__).parent.parent, packages / _PACKAGE, ignore=ignored)
    for name in ("templates", "static"):  # In a clone, these lie beside the package.
        with as_file(files(f"{_PACKAGE}.{name}")) as source:
            shutil.copytree(source, packages / _PACKAGE / name, ignore=ignored, dirs_exist_ok=True)


def _trim(work: Path) -> None:
    for name, patterns in _UNUSED.items():
        _remove(path for pattern in patterns for path in (work / name).glob(pattern))
    # Every region of a language is kept, for the way that it writes numbers.
    families = {"root", *(code.partition("-")[0] for code in CODES)}
    for path in [*(work / "packages/babel/locale-data").glob("*.dat")]:
        if path.stem.partition("_")[0] in families:
            data = pickle.loads(path.read_bytes())  # from a wheel whose hash has been checked
            path.write_bytes(pickle.dumps(data | {key: {} for key in _UNUSED_LOCALE_DATA}, 4))
        else:
            path.unlink()


def _remove(paths: Iterable[Path]) -> None:
    for path in [*paths]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _zip_of(folder: Path) -> bytes:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
