import base64
import hashlib
import subprocess
import sys

import pytest

from mcc_calculator.exports.addresses import SEPARATE
from mcc_calculator.exports.bundles import bundle
from mcc_calculator.web import assets
from mcc_calculator.web.pages import calculator
from tests.client import ALL_PANELS, EXAMPLE, HTMX, Client, refusal
from tests.site import ADDRESSES

ATTACK = "\"'><script>x</script>{0}%s"


@pytest.mark.parametrize("address", ADDRESSES)
def test_headers(client, address):
    headers = client.get(address).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" in policy) != address.startswith("/embed")
    assert headers["x-content-type-options"] == "nosniff"
    assert "set-cookie" not in headers


def test_framing_can_be_limited_to_some_hosts():
    reply = Client(frame_ancestors="https://a.example,https://b.example").get("/embed/practice")
    expected = "frame-ancestors 'self' https://a.example https://b.example"
    assert reply.headers["content-security-policy"].endswith(expected)


def test_users_text_stays_text(client):
    quoted = ATTACK.replace('"', '""')
    file = f'"{quoted}",pred,g\n' + f'"{quoted}a",b,"{quoted}"\nb,b,c\nc,c,c\n' * 5
    replies = [
        client.get("/", **EXAMPLE, positive=ATTACK, negative=ATTACK, show=ALL_PANELS + ",embed"),
        client.live(
            "/calculate", tp=ATTACK, level=ATTACK, paste=ATTACK, apply="paste", theme=ATTACK
        ),
        client.get("/compare", a=ATTACK, b=ATTACK),
        client.get("/compare/files/models.svg", a=ATTACK, **dict.fromkeys(SEPARATE, 5)),
        client.get("/multiclass", label=ATTACK, show="steps,confusions,classes,export"),
        client.get("/practice", answer_result=ATTACK),
        client.upload(file, "/predictions", group="g", truth=ATTACK),
        client.upload(file, "/predictions", truth=ATTACK + "?"),
    ]
    for reply in replies:
        assert "&lt;script&gt;" in reply.text
        assert "<script>x" not in reply.text


def test_bodies_are_limited_also_when_chunked(client):
    async def chunks():
        for _ in range(5):
            yield b" " * 2**20

    headers = {"Content-Type": "application/json"}
    for content in (chunks(), b" " * 5 * 2**20):
        reply = client.post("/api/v1/mcc", content=content, headers=headers)
        assert (reply.status_code, refusal(reply)) == (413, ("body", "body_too_large"))
    assert "The limit is 4 MB." in client.live("/calculate", tp="1" * 5 * 2**20).text


def test_a_busy_server_says_when_to_retry():
    busy = Client(max_jobs=1, max_waiting=0, max_uploads=1)
    with busy.app.state.workers.admission(), busy.app.state.workers.admission():
        reply = busy.upload("truth,pred\n1,1\n")
        assert busy.live("/calculate", **EXAMPLE).status_code == 200
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "5")
    assert busy.upload("truth,pred\n1,1\n").status_code == 200


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_fault_shows_no_traceback(monkeypatch, headers):
    monkeypatch.setattr(calculator.Calculator, "build", lambda self: 1 / 0)
    reply = Client(raise_errors=False).get("/", headers)
    assert reply.status_code == 500
    assert "went wrong" in reply.text
    assert "ZeroDivision" not in reply.text
    assert "content-security-policy" in reply.headers


@pytest.mark.parametrize("name", ["__init__.py", "%2e%2e/pyproject.toml", "vendor"])
def test_only_listed_static_files_are_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_the_integrity_hash_is_that_of_the_local_htmx():
    digest = hashlib.sha384(bundle("vendor/htmx.min.js")).digest()
    assert "sha384-" + base64.b64encode(digest).decode() == assets.HTMX_INTEGRITY


def test_no_cdn_names_no_other_host():
    reply = Client(no_cdn=True).get("/")
    assert "jsdelivr" not in reply.text + reply.headers["content-security-policy"]


def test_the_calculator_loads_no_heavy_library():
    script = (
        "import sys; from tests.client import Client; Client().get('/'); "
        "print({'numpy', 'polars', 'scipy', 'charset_normalizer', 'python_calamine'} & "
        "{*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
