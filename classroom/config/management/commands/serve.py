import gc
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Error as SQLiteError
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection, transaction

from classroom.accounts.services import first_teacher_path
from classroom.backups.daily import start_daily_backups
from classroom.backups.database import database_path
from classroom.config import datafolder, environment, scaling, schema, static
from classroom.config.banner import banner
from classroom.config.listener import DEFAULT_HOST, DEFAULT_PORT, listen
from classroom.config.logs import log_stray_errors
from classroom.config.openfiles import allow_many_open_files
from classroom.config.webserver import WebServer
from classroom.config.worker import start_worker
from classroom.db.journal import empty_journal

# Collecting garbage stops play, so young collections are kept small, and full ones rare.
COLLECTION_THRESHOLDS = (1500, 3, 300)
# A move gives way at each query, and a busy thread would then keep it waiting 5 ms every time.
THREAD_TURN_SECONDS = 0.0005


class Command(BaseCommand):
    help = (
        "Run Stateside for a classroom: the site, its database and its worker. "
        "With DATABASE_URL and REDIS_URL, run one web process."
    )
    # The worker runs them as it starts.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=environment.text("STATESIDE_HOST", _default_host()),
            help="The IP address to listen on. Default: STATESIDE_HOST, or all of them "
            "(127.0.0.1 behind HTTPS).",
        )
        parser.add_argument(
            "--port",
            default=environment.text("STATESIDE_PORT", DEFAULT_PORT),
            help=f"The port to listen on. Default: STATESIDE_PORT, or {DEFAULT_PORT}.",
        )

    def handle(self, *args: Any, host: str, port: str, **options: Any) -> None:
        allow_many_open_files()
        folder = settings.STATESIDE_DATA_DIR
        running = _on_its_own if schema.is_embedded() else _as_one_of_many
        with listen(host, port) as listener, running(folder):
            with schema.using_database():
                welcome_path = first_teacher_path()

            from classroom.config.asgi import application

            address, number = listener.getsockname()[:2]
            greeting = banner(address, number, _data_place(folder), welcome_path)
            server = WebServer(application, address, on_ready=lambda: self._say(greeting))
            # What is loaded by now stays, so the collector need not pause play to look at it.
            gc.collect()
            gc.freeze()
            gc.set_threshold(*COLLECTION_THRESHOLDS)
            sys.setswitchinterval(THREAD_TURN_SECONDS)
            server.serve_until_signal(listener)
            _exit()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


@contextmanager
def _on_its_own(folder: Path) -> Iterator[None]:
    with datafolder.claim(folder):
        datafolder.secret_key(folder)
        _migrate()
        with datafolder.writing_to(folder):
            static.collect()
        if not settings.STATESIDE_LOG_VALUES:
            log_stray_errors()
        start_worker()
        start_daily_backups(database_path())
        yield


@contextmanager
def _as_one_of_many(folder: Path) -> Iterator[None]:
    from classroom.config.joining import join_the_others

    scaling.secret_key(folder)
    relay = join_the_others()
    static.collect_in_turn(folder)
    relay.start_listening()
    yield


def _data_place(folder: Path) -> str:
    return (
        str(folder) if schema.is_embedded() else f"PostgreSQL, {connection.settings_dict['NAME']}"
    )


def _default_host() -> str:
    # Behind HTTPS, nobody should be able to go around the proxy.
    return "127.0.0.1" if settings.SECURE_SSL_REDIRECT else DEFAULT_HOST


def _migrate() -> None:
    with schema.using_database():
        # Taking the write lock finds a read-only database even when there is nothing to migrate.
        with transaction.atomic():
            pass
        call_command("migrate", interactive=False, verbosity=0)


def _exit() -> NoReturn:
    """Leave without waiting for threads. What they had not committed, the next sweep redoes."""
    # After this, a copy of the database's one file is complete.
    if schema.is_embedded():
        with suppress(SQLiteError):
            empty_journal(database_path())
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(0)
