import gc
import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import DatabaseError, connection, transaction

from classroom.accounts.services import first_teacher_path
from classroom.config import datafolder, environment, static
from classroom.config.banner import banner
from classroom.config.errors import StartupError
from classroom.config.listener import DEFAULT_HOST, DEFAULT_PORT, listen
from classroom.config.webserver import WebServer
from classroom.config.worker import start_worker


class Command(BaseCommand):
    help = "Run Stateside for a classroom: the site, its database and its worker."
    # The worker runs them as it starts.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=environment.text("STATESIDE_HOST", DEFAULT_HOST),
            help="The IP address to listen on. Default: STATESIDE_HOST, or all of them.",
        )
        parser.add_argument(
            "--port",
            default=environment.text("STATESIDE_PORT", DEFAULT_PORT),
            help=f"The port to listen on. Default: STATESIDE_PORT, or {DEFAULT_PORT}.",
        )

    def handle(self, *args: Any, host: str, port: str, **options: Any) -> None:
        folder = settings.STATESIDE_DATA_DIR
        with listen(host, port) as listener, datafolder.claim(folder):
            datafolder.secret_key(folder)
            _migrate()
            with datafolder.writing_to(folder):
                static.collect()
            start_worker()

            from classroom.config.asgi import application

            address, number = listener.getsockname()[:2]
            greeting = banner(address, number, folder, first_teacher_path())
            server = WebServer(application, address, on_ready=lambda: self._say(greeting))
            # What is loaded by now stays, so the collector need not pause play to look at it.
            gc.collect()
            gc.freeze()
            server.serve_until_signal(listener)
            _exit()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _migrate() -> None:
    try:
        # Taking the write lock finds a read-only database even when there is nothing to migrate.
        with transaction.atomic():
            pass
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise StartupError(
            f"Cannot use the database {connection.settings_dict['NAME']}: {error}."
        ) from error


def _exit() -> NoReturn:
    """Leave without waiting for threads. What they had not committed, the next sweep redoes."""
    with suppress(DatabaseError), connection.cursor() as cursor:
        # Move the journal into the database, so that a copy of that one file is complete.
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
    sys.stderr.flush()
    os._exit(0)
