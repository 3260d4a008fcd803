"""Copying every row between PostgreSQL and the SQLite file that a backup holds."""

import re
import sqlite3
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import Error, connection, transaction
from django.db.models import JSONField, Model

from classroom.operations.backups import database, scratch
from classroom.operations.backups.database import Migrations
from classroom.operations.backups.errors import BackupError

# Matches an escaped NUL. The group skips pairs of backslashes, which are ordinary text.
NUL_IN_JSON = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")
ROWS_AT_ONCE = 2000


def table_names() -> set[str]:
    """In every schema, except PostgreSQL's own tables and those of its extensions."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
            " WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'"
            " AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')"
        )
        return {name for (name,) in cursor.fetchall()}


def has_rows(table: str) -> bool:
    if table not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        return bool(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall())


def snapshot(copy: Path, applied: Migrations) -> None:
    """Write a consistent copy of the database to a new SQLite file, without blocking writers."""
    copy.touch(mode=0o600, exist_ok=False)
    # Apply only the migrations that the data has, since this may be a backup before an upgrade.
    scratch.migrate(copy, applied, failure="The backup's tables could not be made")
    tables = database.table_names(copy) - {database.SESSIONS_TABLE}
    with database.connect(copy) as target, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        target.executescript("PRAGMA journal_mode=DELETE; BEGIN")
        for table in sorted(tables):
            _dump_rows(table, target)
            _dump_last_id(table, cursor, target)
        target.execute("COMMIT")
    if database.applied_migrations(copy) != applied:
        raise BackupError("The database was upgraded during the backup.")


def _dump_rows(table: str, target: sqlite3.Connection) -> None:
    quote = connection.ops.quote_name
    names = [name for (name,) in target.execute("SELECT name FROM pragma_table_info(?)", [table])]
    columns, marks = ", ".join(map(quote, names)), ", ".join("?" * len(names))
    target.execute(f"DELETE FROM {quote(table)}")
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {quote(table)}")
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            target.executemany(
                f"INSERT INTO {quote(table)} ({columns}) VALUES ({marks})",
                ([_for_sqlite(value) for value in row] for row in rows),
            )


def _for_sqlite(value: object) -> object:
    """Convert a value to the form that Django stores in SQLite. JSON already arrives as text."""
    match value:
        case datetime():
            return str(value.astimezone(UTC).replace(tzinfo=None))
        case date() | time() | Decimal():
            return str(value)
        case timedelta():
            return value // timedelta(microseconds=1)
        case UUID():
            return value.hex
    return value


def _dump_last_id(table: str, cursor: Any, target: sqlite3.Connection) -> None:
    """Copy the table's id counter, so that an erased child's id is never used again."""
    cursor.execute(
        "SELECT max(pg_sequence_last_value(pg_get_serial_sequence(%s, attname)::regclass))"
        " FROM pg_attribute WHERE attrelid = %s::regclass AND attidentity <> ''",
        [connection.ops.quote_name(table)] * 2,
    )
    if last_id := cursor.fetchone()[0]:
        target.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        target.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])


def load(copy: Path) -> None:
    """Replace all the data, in one transaction. The file must have this release's tables."""
    try:
        with database.connect(copy) as source, transaction.atomic():
            _replace_everything(source)
    except Error as error:
        # Keep only the first line, because the later lines quote a child's data.
        cause = str(error).partition("\n")[0]
        raise BackupError(f"PostgreSQL refused the backup's data: {cause}.") from error


def refuse_while_running() -> None:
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
            _load_rows(model, source, cursor)
        # Restore the id counters, so that an erased child's id is never used again.
        last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [model._meta.db_table, model._meta.pk.column, last_id],
                )


def _load_rows(model: type[Model], source: sqlite3.Connection, cursor: Any) -> None:
    """PostgreSQL reads SQLite's spelling of times, booleans and JSON as it is."""
    quote, fields = connection.ops.quote_name, model._meta.concrete_fields
    table = quote(model._meta.db_table)
    columns = ", ".join(quote(str(field.column)) for field in fields)
    is_json = [isinstance(field, JSONField) for field in fields]
    with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
        for row in source.execute(f"SELECT {columns} FROM {table}"):
            target.write_row(list(map(_without_nul, row, is_json)))


def _without_nul(value: object, is_json: bool) -> object:
    """SQLite can store the NUL character, but PostgreSQL cannot."""
    if not isinstance(value, str):
        return value
    return NUL_IN_JSON.sub(r"\1", value) if is_json else value.replace("\0", "")
