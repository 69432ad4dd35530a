"""What `static/python.js` calls, inside Pyodide."""

import json
import marshal
import sys
from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..exports.templating import COMPILED
from ..web.folder import Folder
from .application import answer

TEMPLATES = Path(__file__).with_name("templates.marshal")


class _OnFirstUse:
    """Has a package fetched when it is first imported, and then leaves it to the usual finders."""

    def __init__(self, name: str, fetch: Callable[[], None]) -> None:
        self.name, self.fetch, self.is_fetched = name, fetch, False

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == self.name and not self.is_fetched:
            self.fetch()
            self.is_fetched = True
            invalidate_caches()


class Site:
    def __init__(self, root: str, codes: str, fetch_numpy: Callable[[], None]) -> None:
        self.folder = Folder(root, urlsplit(root).path, tuple(codes.split()))
        sys.meta_path.insert(0, _OnFirstUse("numpy", fetch_numpy))
        if TEMPLATES.exists():
            COMPILED.update(marshal.loads(TEMPLATES.read_bytes()))

    async def answer(self, address: str, headers: str, body: Any) -> tuple[str, bytes]:
        """`headers` are JSON, and so is all of the reply but its body."""
        own = json.loads(headers)
        sent = body.to_bytes() if "content-type" in own else None
        address, reply = await answer(self.folder, address, own, sent)
        pairs = [(name.decode(), value.decode()) for name, value in reply.headers]
        return json.dumps(
            {"address": address, "status": reply.status, "headers": pairs}
        ), reply.body
