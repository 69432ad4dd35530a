"""Calls the application in process."""

import asyncio
import html
import io
import re
import zipfile

import httpx

from mcc_calculator.main import create_app
from mcc_calculator.settings import Settings

HTMX = {"HX-Request": "true"}
EXAMPLE = {"tp": "50", "tn": "40", "fp": "10", "fn": "5"}
ALL_PANELS = "names,paste,rates,steps,metrics,cases,more,intervals,whatif,export"


class Client:
    def __init__(self, raise_errors=True, **settings):
        self.app = create_app(Settings(**settings), alone=True)
        self.transport = httpx.ASGITransport(self.app, raise_app_exceptions=raise_errors)

    def request(self, method, url, **options):
        async def send():
            async with httpx.AsyncClient(transport=self.transport, base_url="http://test") as http:
                return await http.request(method, url, **options)

        return asyncio.run(send())

    def get(self, url, /, headers=None, **params):
        return self.request("GET", url, params=params or None, headers=headers)

    def post(self, url, **options):
        return self.request("POST", url, **options)

    def live(self, url, **fields):
        return self.post(url, data=fields, headers=HTMX)

    def unaided(self, content, truth_file=None, **fields):
        """An upload to the API that names no column."""
        files = {"file": content} | ({"truth_file": truth_file} if truth_file else {})
        parts = {
            name: ("data", x.encode() if isinstance(x, str) else x) for name, x in files.items()
        }
        return self.post("/api/v1/predictions", files=parts, data=fields)

    def upload(self, content, url="/api/v1/predictions", **fields):
        data = content.encode() if isinstance(content, str) else content
        columns = {"truth": "truth", "predicted": "pred"} if "api" in url else {}
        return self.post(url, files={"file": ("data", data)}, data=columns | fields)


def text_of(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", reply.text)).split())


def mcc_of(reply):
    found = re.search(r'<data id="mcc" value="([^"]+)"', reply.text)
    return found and float(found[1])


def address_of(reply):
    return html.unescape(re.search(r'data-url="([^"]+)"', reply.text)[1])


def link_of(reply, words):
    return html.unescape(
        re.search(rf'<a href="([^"]+)"[^>]*>{re.escape(words)}</a>', reply.text)[1]
    )


def refusal(reply):
    assert 400 <= reply.status_code < 500, reply.text
    first = reply.json()["detail"][0]
    assert first["msg"]
    return first["field"], first["type"]


def proposal_of(reply):
    assert reply.status_code == 422, reply.text
    return reply.json()["detail"][0]["proposal"]


def carried_by(page):
    """The fields that a file page holds for its exports."""
    found = re.findall(r'form="exporting" name="(\w+)" value="([^"]*)">\n', page.text)
    return {name: html.unescape(value) for name, value in found}


def exported(client, page, name):
    return client.post("/predictions/export", data=carried_by(page) | {"name": name})


def files_in(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name).decode() for name in opened.namelist()}


def zip_of(client, page):
    return files_in(exported(client, page, "report.zip").content)
