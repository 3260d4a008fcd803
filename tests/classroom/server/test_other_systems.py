"""What Windows and macOS do differently, as far as Linux can act it out."""

import asyncio
import re
import resource
import socket
import subprocess
from contextlib import ExitStack
from unittest.mock import AsyncMock

import psutil
import pytest

from classroom.server.eventloop import next_client
from classroom.server.openfiles import allow_many_open_files
from classroom.server.port import listen
from classroom.web.ui.catalogs import ROOT
from tests.support.loops import off_this_thread
from tests.support.server import HOST, STATESIDE, Server, clean_environment, free_port

SHIPPED = [
    path
    for folder in ("classroom", "games", "geography", "templates")
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts
]
UNIX_DATE = re.compile(r"%-[dmHIMSjy]|%[kl]:")
WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(1, 10)
}


@pytest.mark.slow
def test_the_server_raises_its_limit_on_open_files():
    with Server(
        command=("sh", "-c", 'ulimit -Sn 256; exec "$@" serve', "sh", *STATESIDE)
    ) as server:
        soft, hard = psutil.Process(server.pid).rlimit(resource.RLIMIT_NOFILE)

    assert soft == min(hard, 65_536)


def test_a_mac_gets_as_many_open_files_as_it_allows(monkeypatch):
    taken = []

    def setrlimit(kind, limits):
        if limits[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")
        taken.append(limits)

    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    allow_many_open_files()

    assert taken == [(10_240, resource.RLIM_INFINITY)]


def test_many_pages_can_wait_while_the_server_starts():
    with listen(HOST, str(free_port())) as listener, ExitStack() as stack:
        address = listener.getsockname()
        pages = [stack.enter_context(socket.create_connection(address, 10)) for _ in range(400)]

        assert {page.getpeername() for page in pages} == {address}


def accept_after_a_failure(listener):
    accept = AsyncMock(side_effect=[ConnectionResetError, "the next client"])
    return off_this_thread(asyncio.run, next_client(accept, listener))


def test_accepting_outlasts_a_client_that_left_but_not_a_closed_port():
    with socket.socket() as listener:
        assert accept_after_a_failure(listener) == "the next client"

    with pytest.raises(ConnectionResetError):
        accept_after_a_failure(listener)


@pytest.mark.slow
def test_output_to_a_file_is_utf_8_whatever_the_code_page(tmp_path):
    environment = clean_environment(STATESIDE_DATA_DIR=tmp_path, PYTHONIOENCODING="cp1252")
    words, refusal = (
        subprocess.run([*STATESIDE, *arguments], env=environment, capture_output=True)
        for arguments in (["words"], ["replay", "Nguyễn.json"])
    )

    assert not words.stdout.decode("utf-8").isascii()
    assert "Nguyễn.json" in refusal.stderr.decode("utf-8")


def test_every_file_has_a_name_that_windows_and_macos_can_hold():
    assert len({str(path).lower() for path in SHIPPED}) == len(SHIPPED)
    for path in SHIPPED:
        assert not path.is_symlink()
        assert not set(path.name) & set('<>:"\\|?*')
        assert path.name.partition(".")[0].lower() not in WINDOWS_DEVICES
        # Of 260 characters, this leaves most for the folder that it is installed in.
        assert len(str(path.relative_to(ROOT))) < 100


def test_no_date_format_is_one_that_windows_lacks():
    sources = [path for path in SHIPPED if path.suffix == ".py"]

    assert sources
    assert [path for path in sources if UNIX_DATE.search(path.read_text("utf-8"))] == []
