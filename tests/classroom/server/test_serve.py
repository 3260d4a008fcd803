import os
import re
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from classroom.server import datafolder
from tests.classroom.server.helpers import eventually, read_until

PASSWORD = "prairie schooner 1776"


def create_first_teacher(probe, host):
    """Fill in the welcome form as a browser that knows the server by this name would."""
    path = urlsplit(probe.welcome_url).path
    page = probe.http.get(path, headers={"Host": host})
    form = {
        "csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1],
        "username": "rivera",
        "name": "Ms. Rivera",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "time_zone": "America/Chicago",
    }
    cookie = f"stateside_csrf={page.cookies['stateside_csrf']}"
    headers = {"Host": host, "Origin": f"http://{host}", "Cookie": cookie}
    return probe.http.post(path, data=form, headers=headers)


def test_it_prints_where_to_go(probe):
    assert probe.output.startswith("Stateside is running.")
    assert f"Students open (on this computer only):\n    {probe.url}\n" in probe.output
    assert probe.http.get(probe.welcome_url).status_code == 200
    assert probe.state()["address"] == probe.url


def test_a_teacher_outlasts_a_kill_and_stays_signed_in(own_probe):
    # Only the header names another address: the request goes to loopback.
    reply = create_first_teacher(own_probe, host="192.0.2.7:8000")
    assert reply.status_code == 302
    assert all(name.startswith("stateside_") for name in reply.cookies)
    assert "secure" not in reply.headers["set-cookie"].lower()
    signed_in = {"Cookie": f"stateside_session={reply.cookies['stateside_session']}"}

    own_probe.kill()
    own_probe.start()

    assert own_probe.welcome_url is None
    assert f"{own_probe.url}/teacher/sign-in/" in own_probe.output
    assert own_probe.http.get("/teacher/settings/", headers=signed_in).status_code == 200


def test_the_database_file_is_complete_after_a_stop(own_probe, tmp_path):
    create_first_teacher(own_probe, host="localhost")
    own_probe.stop()

    copy = shutil.copy(own_probe.database_path, tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT username FROM accounts_teacher").fetchall() == [("rivera",)]


def test_the_database_is_durable_and_waits_its_turn(probe):
    full = 2
    expected = {"journal_mode": "wal", "synchronous": full, "busy_timeout": 20_000}
    assert probe.state()["pragmas"] == expected | {"secure_delete": 1}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
def test_the_data_is_private(probe):
    files = [path for path in probe.data_dir.iterdir() if path.is_file()]

    assert {"secret-key", "stateside.sqlite3", "stateside.sqlite3-wal"} <= {f.name for f in files}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE(probe.data_dir.stat().st_mode) == 0o700


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_copied_data_folder_is_made_private_again(tmp_path, is_shared):
    ours = [tmp_path / name for name in ("stateside.sqlite3", "secret-key", "backups")]
    theirs = [tmp_path / "lesson plans.odt"] if is_shared else []
    for path in ours + theirs:
        path.mkdir() if path.name == "backups" else path.touch()
    for path in [tmp_path, *ours, *theirs]:
        path.chmod(0o755)

    datafolder.prepare(tmp_path)

    readable = {path for path in [tmp_path, *ours, *theirs] if path.stat().st_mode & 0o077}
    assert readable == ({tmp_path, *theirs} if is_shared else set())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_whatever_is_under_way(own_probe, how):
    banner = own_probe.output
    stream = own_probe.send("GET /probe/stream")
    read_until(stream, b"event: refresh")
    own_probe.send("POST /probe/measure", "Content-Length: 10")
    own_probe.send("GET /probe/hang")
    own_probe.http.get("/probe/queue/hang")
    eventually(lambda: own_probe.state()["waiting"] == 2)

    assert own_probe.stop(how, timeout=5) == 0

    read_until(stream, b"event: restart")
    assert own_probe.output == banner


def test_errors_go_to_the_console_and_not_to_the_visitor(probe):
    start = len(probe.output)
    reply = probe.http.get("/probe/fail")

    assert reply.status_code == 500
    assert "RuntimeError" not in reply.text
    assert probe.output[start:].count("RuntimeError: a view went wrong") == 1


def test_requests_are_not_logged_even_when_refused(probe):
    before = probe.output

    assert probe.http.get("/healthz").status_code == 200
    assert probe.http.get("/nowhere/").status_code == 404
    assert probe.http.post("/teacher/sign-in/").status_code == 403
    assert probe.http.get("/healthz", headers={"Host": "not a host"}).status_code == 400
    assert b" 400 " in read_until(probe.send("NONSENSE"), b"\r\n")

    assert probe.output == before
