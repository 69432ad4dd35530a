"""Runs in Pyodide at export, since bytecode only suits the Python that made it.

What a first visit imports is compiled, and so are the templates. The rest stays as source, which
is smaller.
"""

import marshal
import py_compile
import sys
from pathlib import Path

from ..exports.templating import COMPILED, compile_templates
from ..web.folder import Folder
from .application import FOLDER_PAGES, answer
from .browser import TEMPLATES

_FORM = {"content-type": "application/x-www-form-urlencoded", "hx-request": "true"}


async def precompile(standard_library: str) -> None:
    """`standard_library` is an unpacked copy of the one that is running."""
    folder = Folder("http://localhost", "")
    for page in FOLDER_PAGES:
        address, reply = await answer(folder, folder.address(page.path, {}, "de"), {})
        assert reply.status == 200, address
    await answer(folder, folder.address("/calculate", {}, "de"), _FORM, b"tp=1&tn=2&fp=3&fn=4")
    compile_templates()
    TEMPLATES.write_bytes(marshal.dumps(COMPILED))
    for module in [*sys.modules.values()]:
        file = getattr(module, "__file__", None) or ""
        _, is_standard, within = file.partition(".zip/")
        source = Path(standard_library, within) if is_standard else Path(file)
        reads_its_source = file.endswith(("anyio/__init__.py", "anyio/abc/__init__.py"))
        if source.suffix == ".py" and source.exists() and not reads_its_source:
            # Nothing here reads a docstring, except NumPy.
            level = 0 if "numpy" in source.parts else 2
            py_compile.compile(
                str(source),
                str(source.with_suffix(".pyc")),
                dfile=module.__name__,
                doraise=True,
                optimize=level,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            source.unlink()
