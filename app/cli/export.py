"""The `export` commands, which write what can be used with no server."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..explain.language import CODES, Language, nearest_code, negotiate
from ..teaching.exercises import MOST_SEED
from .answers import REFUSED


def _refuse(why: object) -> int:
    print(why, file=sys.stderr)
    return REFUSED


_NO_SUCH_LANGUAGE = f"--lang: Choose one of {', '.join(CODES)}."


def _save(options: dict[str, Any], suffix: str, content: Callable[[Language], bytes]) -> int:
    path, tag = Path(options["path"]).expanduser(), options.get("lang", "en")
    if path.suffix.lower() != suffix:
        return _refuse(f"The name must end in {suffix}.")
    if not nearest_code(tag):
        return _refuse(_NO_SUCH_LANGUAGE)
    try:
        size = path.write_bytes(content(negotiate(tag, "")))
    except OSError as error:
        return _refuse(error)
    print(f"Wrote {path} ({size / 1e6:.2f} MB).")
    return 0


def course(options: dict[str, Any]) -> int:
    from ..exports.course import course_zip

    return _save(options, ".zip", course_zip)


def questions(options: dict[str, Any]) -> int:
    from ..exports.question_bank import question_bank

    count, seed = options["count"], options["seed"]
    if count < 1 or not 0 <= seed <= MOST_SEED:
        return _refuse(f"--count must be 1 or more, and --seed from 0 to {MOST_SEED}.")
    return _save(options, ".xml", lambda lang: question_bank(lang, count, seed).encode())


def site(options: dict[str, Any]) -> int:
    from ..folder.fetching import ExportError
    from ..folder.site import write_site

    path, codes = Path(options["path"]).expanduser(), CODES
    if "lang" in options:
        if not (code := nearest_code(options["lang"])):
            return _refuse(_NO_SUCH_LANGUAGE)
        codes = [code]
    try:
        size = write_site(path, codes)
    except (ExportError, OSError) as error:
        return _refuse(error)
    print(f"Wrote {path} ({size / 1e6:.0f} MB). To try it: python -m http.server -d {path}")
    return 0
