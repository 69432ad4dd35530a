"""Worker processes: a job that dies, is abandoned or drags on takes nothing else with it."""

import http.client
import resource
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.client import EXAMPLE, HTMX
from tests.server import eventually, serving

SMALL = b"truth,pred\n1,1\n0,0\n"
LARGE = b"truth,pred\n" + b"1,0.75\n0,0.25\n" * 200_000


def upload(server, content, path="/api/v1/predictions", **fields):
    return httpx.post(server.url + path, files={"file": content}, data=fields, timeout=60)


def workers_of(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if "--multiprocessing-fork" in child.cmdline() else []
    return found


def stopped_worker(server):
    """Held still, it stands for a job of any length."""
    assert upload(server, SMALL).status_code == 200
    (worker,) = workers_of(server)
    worker.suspend()
    return worker


def typing_is_answered(server):
    return "0.716" in httpx.post(f"{server.url}/calculate", data=EXAMPLE, headers=HTMX).text


def has_ended(worker):
    with suppress(psutil.NoSuchProcess):
        return worker.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def server():
    with serving("--no-cdn", MCC_MAX_JOBS="1") as running:
        yield running


def test_a_worker_gives_the_servers_own_reply_and_is_used_again(client):
    with serving("--no-cdn", MCC_ROOT_PATH="/mcc") as server:
        for content in (SMALL, LARGE, b"truth,pred\n"):
            reply = upload(server, content, "/mcc/api/v1/predictions", lang="de")
            expected = client.unaided(content, lang="de")
            assert (reply.status_code, reply.json()) == (expected.status_code, expected.json())
        assert len(reply.headers.get_list("content-security-policy")) == 1
        assert 'href="/mcc/methods' in upload(server, LARGE, "/predictions").text
        (worker,) = workers_of(server)
        assert [x for x in worker.open_files() if "tmp" in x.path and x.fd > 2] == []
    assert eventually(lambda: has_ended(worker))


def test_an_abandoned_job_is_ended_and_the_next_is_answered(server):
    worker = stopped_worker(server)
    request = httpx.Request("POST", server.url, files={"file": LARGE})
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/api/v1/predictions", request.read(), dict(request.headers))
    assert typing_is_answered(server)
    connection.close()
    assert eventually(lambda: has_ended(worker))
    assert upload(server, LARGE).json()["mcc"] == 1


def test_a_worker_that_dies_gives_503_to_its_job_alone(server):
    worker = stopped_worker(server)
    with ThreadPoolExecutor() as pool:
        doomed = pool.submit(upload, server, SMALL)
        assert eventually(lambda: psutil.Process(server.process.pid).net_connections()[1:])
        assert typing_is_answered(server) and not doomed.done()
        worker.send_signal(signal.SIGKILL)
        reply = doomed.result()
    assert (reply.status_code, reply.json()["detail"][0]["type"]) == (503, "out_of_memory")
    assert upload(server, SMALL).status_code == 200


def test_stopping_the_whole_service_lets_a_job_finish(server):
    worker = stopped_worker(server)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(upload, server, SMALL)
        assert eventually(lambda: psutil.Process(server.process.pid).net_connections()[1:])
        assert typing_is_answered(server)
        for process in (worker, server.process):
            process.send_signal(signal.SIGTERM)
        worker.resume()
        assert running.result().status_code == 200
    assert eventually(lambda: has_ended(worker))


def test_a_job_has_a_deadline_and_may_outlast_the_patience_for_its_upload():
    with serving("--no-cdn", MCC_MAX_JOB_SECONDS="8", MCC_UPLOAD_PATIENCE="1") as server:
        worker = stopped_worker(server)
        reply = upload(server, SMALL)
        assert (reply.status_code, reply.json()["detail"][0]["type"]) == (503, "too_slow")
        assert eventually(lambda: has_ended(worker))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
@pytest.mark.parametrize("spare_mb", [20, 80, 150])
def test_under_a_memory_cap_only_the_job_that_runs_out_is_refused(server, spare_mb):
    assert upload(server, LARGE).status_code == 200
    (worker,) = workers_of(server)
    worker.rlimit(resource.RLIMIT_DATA, (worker.memory_info().data + spare_mb * 2**20,) * 2)
    reply = upload(server, b"truth,pred\n" + b"1,0.75\n0,0.25\n" * 9_000_000)
    assert (reply.status_code, reply.json()["detail"][0]["type"]) == (503, "out_of_memory")
    assert typing_is_answered(server)
    assert upload(server, LARGE).status_code == 200
