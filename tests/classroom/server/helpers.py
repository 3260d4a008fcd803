import socket
import subprocess
import sys
import time

import httpx

from tests.support.server import HOST, STATESIDE, Server, clean_environment, free_port

PROBE_SETTINGS = "tests.classroom.server.probe.settings"


class Probe(Server):
    """The real server, with the probe's pages and tasks added."""

    def __init__(self, env=None, copy_of=None):
        command = (sys.executable, "-m", "django", "serve", "--settings", PROBE_SETTINGS)
        super().__init__(env, command=command, copy_of=copy_of)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=20)
        self._sockets = []

    def state(self):
        return self.http.get("/probe/state").json()

    def send(self, request_line, *headers, body=b""):
        """Write a request to a new socket, and leave the answer unread."""
        connection = socket.create_connection((HOST, self.port), timeout=20)
        self._sockets.append(connection)
        head = "\r\n".join([f"{request_line} HTTP/1.1", f"Host: {HOST}", *headers, "", ""])
        connection.sendall(head.encode() + body)
        return connection

    def hang_up(self):
        while self._sockets:
            self._sockets.pop().close()

    def close(self):
        self.hang_up()
        self.http.close()
        super().close()


def read_until(connection, ending):
    received = b""
    while ending not in received:
        chunk = connection.recv(4096)
        assert chunk, f"Closed after {received!r}"
        received += chunk
    return received


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def stateside(*arguments, data_dir, **variables):
    defaults = {"STATESIDE_HOST": HOST, "STATESIDE_PORT": free_port()}
    return subprocess.run(
        [*STATESIDE, *arguments],
        env=clean_environment(STATESIDE_DATA_DIR=data_dir, **(defaults | variables)),
        capture_output=True,
        text=True,
        timeout=90,
    )


def refusal(*arguments, data_dir, **variables):
    """The one line with which the command refuses to run."""
    done = stateside(*arguments, data_dir=data_dir, **variables)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr
