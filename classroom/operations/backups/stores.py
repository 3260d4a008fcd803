"""The database that is backed up, of either kind. Its snapshot is always an SQLite file."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from classroom.operations.backups import database, postgresql
from classroom.operations.backups.database import Migrations


@dataclass(frozen=True)
class SQLiteStore:
    path: Path

    @property
    def folder(self) -> Path:
        return self.path.parent

    def __str__(self) -> str:
        return f"the database {self.path}"

    def tables(self) -> set[str]:
        return database.table_names(self.path)

    def has_rows(self, table: str) -> bool:
        return database.has_rows(self.path, table)

    def applied_migrations(self) -> Migrations:
        return database.applied_migrations(self.path)

    def snapshot(self, copy: Path) -> None:
        database.snapshot(self.path, copy)


@dataclass(frozen=True)
class PostgreSQLStore:
    folder: Path

    def __str__(self) -> str:
        return "the database in DATABASE_URL"

    def tables(self) -> set[str]:
        return postgresql.table_names()

    def has_rows(self, table: str) -> bool:
        return postgresql.has_rows(table)

    def applied_migrations(self) -> Migrations:
        return set(MigrationRecorder(connection).applied_migrations())

    def snapshot(self, copy: Path) -> None:
        postgresql.snapshot(copy, self.applied_migrations())


Store = SQLiteStore | PostgreSQLStore

# The first migration to run makes these, in one transaction.
OUR_FIRST_TABLES = {"accounts_teacher", "accounts_school", "accounts_invitation"}


def current_store() -> Store:
    if connection.vendor == "sqlite":
        return SQLiteStore(database.database_path())
    return PostgreSQLStore(settings.STATESIDE_DATA_DIR)


def has_teachers(store: Store) -> bool:
    """Whether it holds a school's real data. Without a teacher, there is at most the demo class."""
    return store.has_rows("accounts_teacher")


def holds_data(store: Store) -> bool:
    """Whether there is a teacher or a class to lose."""
    return has_teachers(store) or store.has_rows("rosters_schoolclass")


def foreign_tables(store: Store) -> list[str]:
    """Its tables, if they are another program's.

    Migration names would not show this: many Django projects have an `accounts.0001_initial`.
    """
    tables = store.tables()
    if tables >= OUR_FIRST_TABLES:
        return []
    # A first start that was cut short may have made this one alone.
    if not store.has_rows("django_migrations"):
        tables.discard("django_migrations")
    return sorted(tables)
