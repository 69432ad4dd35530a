"""Writes the folder: every page rendered in advance, the static files, and the runtime."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from starlette.datastructures import QueryParams
from starlette.requests import Request

from ..explain.language import language
from ..exports.bundles import SOURCES, bundle
from ..exports.course import course_zip
from ..exports.positions import drawn
from ..exports.question_bank import question_bank
from ..exports.templating import render
from ..teaching.exercises import BANK_VARIANTS
from ..web.folder import Folder
from ..web.links import embed_path
from ..web.pages.lessons import LessonPage
from ..web.rendering import render_page
from ..web.routing import open_page
from .application import FOLDER_PAGES, scope_of
from .fetching import ExportError
from .runtime import runtime_files

_MANIFEST = "mcc-calculator.json"
_UNKNOWN_ROOT = "https://this-site.invalid"
"""Stands for the public address, which `folder.js` fills in."""
Files = Iterator[tuple[str, str | bytes]]


def _pages(folder: Folder, code: str) -> Files:
    for kind in FOLDER_PAGES:
        for path in [kind.path, *[embed_path(kind.path)] * bool(kind.embed_height)]:
            address = folder.address(path, {}, code)
            own = replace(folder, prefix="/".join([".."] * (address.count("/") - 1)))
            request = Request(scope_of(own, address, {}))
            page = open_page(kind, request, QueryParams(request.query_params))
            frames = drawn(page.unit) if isinstance(page, LessonPage) else None
            yield address[1:], render_page(page, in_advance=True, frames=frames)
            if code == folder.codes[0]:  # the server's own address, which leads on to a language
                entry = address.removeprefix(f"/{code}/")
                up = "../" * entry.count("/")
                yield entry, render("folder/entry.html", page.lang, page=page, up=up, entry=entry)


def _downloads(code: str) -> Files:
    lang = language(code)
    yield f"downloads/mcc-course-{code}.zip", course_zip(lang)
    yield f"downloads/mcc-questions-{code}.xml", question_bank(lang, BANK_VARIANTS, 1)


def _files(codes: Sequence[str], is_tuned: bool) -> Files:
    runtime = runtime_files(is_tuned)
    # In a folder of its own version, so that no cache can mix two releases.
    home = "python-" + sha256(b"".join(runtime.values())).hexdigest()[:8]
    yield _MANIFEST, json.dumps({"runtime": home, "codes": codes})
    yield from ((f"{home}/{name}", content) for name, content in runtime.items())
    yield from ((f"static/{name}", bundle(name)) for name in SOURCES)

    for code in codes:
        yield from _pages(Folder(_UNKNOWN_ROOT, "", tuple(codes)), code)
        yield from _downloads(code)


def write_site(target: Path, codes: Sequence[str], is_tuned: bool = True) -> int:
    """Returns its bytes. It writes over an earlier export, and over nothing else."""
    if target.exists() and any(target.iterdir()) and not (target / _MANIFEST).exists():
        raise ExportError(f"{target} has other files in it. Choose a new or empty folder.")
    size = 0
    for name, content in _files(codes, is_tuned):
        (path := target / name).parent.mkdir(parents=True, exist_ok=True)
        size += path.write_bytes(content.encode() if isinstance(content, str) else content)
    return size
