"""A classroom's backup, copied into PostgreSQL row for row."""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import Error, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Model

from classroom.backups import database
from classroom.backups.archive import unpack_backup
from classroom.backups.errors import BackupError, explained
from classroom.backups.manifest import Manifest

# After an even number of backslashes, which are text and no escape.
NUL_IN_JSON = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def holds_data() -> bool:
    """Whether there is a teacher or a class to lose."""
    tables = database.TABLES_WITH_DATA & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchall() for name in tables)


def restore(backup: Path, confirm: Callable[[Manifest], None]) -> Manifest:
    """All in one transaction, into this release's tables. `confirm` raises to spare the data."""
    with explained("Cannot unpack the backup"), tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "stateside.sqlite3"
        manifest = unpack_backup(backup, copy)
        database.unsee_warnings(copy)
        _upgrade(copy)
        _refuse_while_running()
        if holds_data():
            confirm(manifest)
        try:
            with database.connect(copy) as source, transaction.atomic():
                _replace_everything(source)
        except Error as error:
            # Its later lines quote the row.
            cause = str(error).partition("\n")[0]
            raise BackupError(f"PostgreSQL refused the backup's data: {cause}.") from error
    return manifest


def _upgrade(copy: Path) -> None:
    """As a classroom's server would. Migrations work on the default database, hence a process."""
    if not MigrationLoader(None).graph.nodes.keys() - database.applied_migrations(copy):
        return
    embedded = {"STATESIDE_DATA_DIR": str(copy.parent), "DATABASE_URL": "", "REDIS_URL": ""}
    done = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--settings=classroom.config.settings"],
        env=os.environ | embedded,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise BackupError(f"The backup could not be upgraded to this release:\n{done.stderr}")


def _refuse_while_running() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND starts_with(application_name, 'stateside ')"
            " AND application_name <> current_setting('application_name')"
        )
        if cursor.fetchone():
            raise BackupError("Stateside is running on this database. Stop every process first.")


def _replace_everything(source: sqlite3.Connection) -> None:
    models = apps.get_models(include_auto_created=True)
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"TRUNCATE {tables} RESTART IDENTITY")
        # Foreign keys are checked at the commit, so any order will do.
        for model in models:
            _copy_rows(model, source, cursor)
        # SQLite's own counters, so that an erased child's id never becomes another's.
        last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [model._meta.db_table, model._meta.pk.column, last_id],
                )


def _copy_rows(model: type[Model], source: sqlite3.Connection, cursor: Any) -> None:
    """PostgreSQL reads SQLite's spelling of times, booleans and JSON as it is."""
    quote, fields = connection.ops.quote_name, model._meta.concrete_fields
    table = quote(model._meta.db_table)
    columns = ", ".join(quote(str(field.column)) for field in fields)
    is_json = [isinstance(field, JSONField) for field in fields]
    with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
        for row in source.execute(f"SELECT {columns} FROM {table}"):
            target.write_row(list(map(_without_nul, row, is_json)))


def _without_nul(value: object, is_json: bool) -> object:
    """SQLite stores that character, and PostgreSQL cannot."""
    if not isinstance(value, str):
        return value
    return NUL_IN_JSON.sub(r"\1", value) if is_json else value.replace("\0", "")
