"""The exported site, made once for all tests, and a host that is as unhelpful as Moodle."""

import atexit
import tempfile
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from mcc_calculator.cli import main

PREFIX = "/some course/files/downloads/site"


@cache
def exported():
    """The folder to serve. It is deleted when the tests end."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    assert main(["export", "site", folder.name + PREFIX]) == 0
    return Path(folder.name)


class Plain(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Unhelpful(Plain):
    extensions_map: ClassVar = {".wasm": "application/octet-stream", ".mjs": "text/plain"}

    def send_head(self):
        if self.path.partition("?")[0].endswith("/") or "lang=" in self.path:
            return self.send_error(404)
        return super().send_head()


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser that leaves a page drops its connections."""


@contextmanager
def hosting(folder, handler=Plain):
    with _Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX.replace(' ', '%20')}"
        finally:
            server.shutdown()
