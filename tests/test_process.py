"""The server as a process: installed, fuzzed, interrupted and stopped."""

import http.client
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import httpx
import psutil
import pytest

from tests.server import COMMAND, eventually, serving
from tests.site import ADDRESSES

ROOT = Path(__file__).parent.parent
ROWS = "truth,pred\n" + "1,1\n0,0\n" * 500_000


def started_upload(server):
    """A connection on which half of an upload has been sent, and the other half."""
    fields = {"truth": "truth", "predicted": "pred"}
    request = httpx.Request("POST", server.url, data=fields, files={"file": ROWS.encode()})
    body = request.read()
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/api/v1/predictions", body[: len(body) // 2], dict(request.headers))
    return connection, body[len(body) // 2 :]


def spooled_files(server, folder):
    """Also those that are open but have no name."""
    descriptors = Path(f"/proc/{server.process.pid}/fd")
    if descriptors.exists():
        paths = [os.path.realpath(link) for link in descriptors.iterdir()]
    else:
        paths = [file.path for file in psutil.Process(server.process.pid).open_files()]
    return [path for path in paths if str(folder) in path] + [*folder.iterdir()]


def test_aborted_uploads_leave_no_file_and_free_their_place(tmp_path):
    with serving("--no-cdn", TMPDIR=str(tmp_path), MCC_MAX_JOBS="1", MCC_MAX_WAITING="0") as server:
        for _ in range(3):
            connection, _rest = started_upload(server)
            assert eventually(lambda: spooled_files(server, tmp_path))
            connection.close()
            assert eventually(lambda: not spooled_files(server, tmp_path))


def test_sigterm_finishes_the_requests_in_flight(tmp_path):
    with serving("--no-cdn", TMPDIR=str(tmp_path)) as server:
        connection, rest = started_upload(server)
        assert eventually(lambda: spooled_files(server, tmp_path))
        server.process.send_signal(signal.SIGTERM)
        time.sleep(0.5)
        connection.send(rest)
        reply = connection.getresponse()
        assert (reply.status, b'"used":1000000' in reply.read()) == (200, True)
        connection.close()
        assert server.process.wait(10) in (0, -signal.SIGTERM)


def test_schemathesis_finds_no_server_error(tmp_path):
    with serving("--no-cdn") as server:
        command = [Path(COMMAND).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
        options = "--checks not_a_server_error --max-examples 40 --seed 1 --request-timeout 20"
        options += " --exclude-path /oembed"  # whose specification asks for 501
        run = subprocess.run(
            [*command, *options.split()], cwd=tmp_path, capture_output=True, text=True
        )
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("arguments", [["--port", "http"], ["--workers", "0"]])
def test_a_bad_setting_is_named(arguments):
    run = subprocess.run([COMMAND, *arguments], capture_output=True, text=True)
    assert run.returncode == 2
    assert f"error: {arguments[0][2:]}: " in run.stderr


def test_a_built_package_serves_every_page_outside_the_checkout(tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "node_modules")
    )
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--target",
        target,
        source,
    ]
    subprocess.run(install, check=True, capture_output=True)
    shutil.rmtree(source)
    # -S leaves out the hook of the editable install, so only the built copy can be imported.
    launcher = tmp_path / "launch"
    launcher.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -S "{target}/bin/mcc-calculator" "$@"\n'
    )
    launcher.chmod(0o755)
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    read = subprocess.run(
        [launcher, "file", target / "mcc_calculator" / "data" / "breast_cancer_predictions.csv"],
        env=os.environ | {"PYTHONPATH": path},
        cwd=tmp_path,
        capture_output=True,
    )
    assert b"0.955" in read.stdout
    assert (target / "mcc_calculator" / "py.typed").exists()
    with serving("--no-cdn", command=str(launcher), cwd=tmp_path, PYTHONPATH=path) as server:
        for address in [
            *ADDRESSES[:-1],
            "/lessons/threshold/files/lesson.html?",
            "/static/site.css?",
            "/static/vendor/math.woff2?",
        ]:
            assert httpx.get(f"{server.url}{address}&lang=ja").status_code in (200, 422), address


def test_stalled_uploads_lock_nobody_out_and_are_dropped():
    with serving("--no-cdn", MCC_UPLOAD_PATIENCE="3") as server:
        stalled = [started_upload(server)[0] for _ in range(10)]
        files = {"file": b"truth,pred\n1,1\n0,0\n"}
        assert (
            httpx.post(f"{server.url}/api/v1/predictions", files=files, timeout=60).json()["mcc"]
            == 1
        )
        for connection in stalled:
            assert connection.getresponse().status == 408
            connection.close()
