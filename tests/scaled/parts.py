"""A private PostgreSQL and a private Redis on free loopback ports, which leave nothing behind."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis
from psycopg.types.string import TextLoader

from tests.support.server import HOST, START_SECONDS, free_port

INSTALL_HINT = "These tests need PostgreSQL and Redis: apt-get install postgresql redis-server"


def program(name):
    """Debian keeps PostgreSQL's programs off PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        raise RuntimeError(INSTALL_HINT)
    return str(found)


class Part:
    """Use it in a `with`. `start()` after `stop()` brings it back on the same port."""

    run_as = {}

    def __init__(self):
        self.port, self.password = free_port(), secrets.token_hex(16)
        self._scratch = tempfile.TemporaryDirectory(prefix="stateside-part-")
        self.folder = Path(self._scratch.name)
        self._process = None

    def __enter__(self):
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        self._scratch.cleanup()

    @property
    def pid(self):
        return self._process.pid

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "output.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.run_as
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"It did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self):
        if self._process:
            self._process.send_signal(self.stop_signal)
            self._process.wait(START_SECONDS)


class PostgreSQL(Part):
    # As in a crash: no checkpoint is written, and the next start recovers from the log.
    stop_signal = signal.SIGQUIT

    def url(self, name="postgres"):
        return f"postgresql://stateside:{self.password}@{HOST}:{self.port}/{name}"

    def prepare(self):
        (self.folder / "password").write_text(self.password)
        # It refuses to run as root.
        if os.geteuid() == 0:
            self.run_as = {"user": "nobody"}
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "nobody")
        options = ["--username=stateside", "--pwfile=password", "--auth=scram-sha-256"]
        options += ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [program("initdb"), *options, "data"],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.run_as,
        )

    def command(self):
        # Without fsync, a commit outlasts PostgreSQL's crash though not the computer's.
        return [program("postgres"), "-D", "data", "-h", HOST, "-p", str(self.port), "-k", "", "-F"]

    def answers(self):
        try:
            self.query("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def query(self, sql, name="postgres"):
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            # As text, which is how SQLite gives it.
            connection.adapters.register_loader("jsonb", TextLoader)
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"school_{secrets.token_hex(4)}"
        self.query(f"CREATE DATABASE {name}")
        return name


class Redis(Part):
    """It saves nothing, so it always starts empty."""

    stop_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://:{self.password}@{HOST}:{self.port}/0"

    def command(self):
        address = ["--bind", HOST, "--port", str(self.port)]
        return [program("redis-server"), *address, "--requirepass", self.password, "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
