"""Bringing the database up to this release without putting its data at risk."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError
from typing import Any

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from classroom.backups import database, postgresql
from classroom.backups.database import database_path
from classroom.backups.errors import BackupError, DamagedDatabaseError
from classroom.backups.shelf import Kind, Shelf
from classroom.config.errors import StartupError
from classroom.ui.disk import cause_of

# Any number that no other program on the database uses.
MIGRATION_LOCK = 1776_1976


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


def refuse_newer_database() -> None:
    if not is_embedded():
        with using_database():
            _try_connecting()
            if database.is_from_a_newer_release(_applied_migrations()):
                raise StartupError("The database is from a newer release. Upgrade Stateside.")
        return
    path = database_path()
    with using_database():
        if database.is_from_a_newer_release(database.applied_migrations(path)):
            raise StartupError(
                f"The database {path} is from a newer release. Upgrade Stateside, or go back "
                f"with `stateside restore` and a before-upgrade file in {Shelf(path).folder}."
            )


def prepare_shared_database() -> None:
    """Give an empty PostgreSQL database its tables. Upgrading is for whoever holds its backup."""
    refuse_newer_database()
    with using_database(), migrating_alone():
        if not MigrationLoader(None).graph.nodes.keys() - _applied_migrations():
            return
        if postgresql.holds_data():
            raise StartupError(
                "The database is from an earlier release. Stop Stateside's processes, back it up "
                "with pg_dump, and run `stateside migrate`."
            )
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Processes that start together take turns. SQLite's one server has claimed its folder."""
    if is_embedded():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _try_connecting() -> None:
    """Past the pool, which would report a wrong password or address only as a long wait."""
    postgres: Any = connection
    with connection.wrap_database_errors:
        postgres.Database.connect(**postgres.get_connection_params()).close()


def _applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def back_up_before_upgrade() -> None:
    if not is_embedded():
        return
    path = database_path()
    with using_database():
        pending = MigrationLoader(None).graph.nodes.keys() - database.applied_migrations(path)
        if pending and database.holds_data(path):
            Shelf(path).back_up(Kind.BEFORE_UPGRADE)


@contextmanager
def using_database() -> Iterator[None]:
    """Turn the database's refusals into advice."""
    try:
        yield
    except DamagedDatabaseError as error:
        raise StartupError(
            f"{error} Run `stateside restore` with a file in {Shelf(database_path()).folder}."
        ) from error
    except BackupError as error:
        raise StartupError(f"{error} The database is upgraded only after a backup.") from error
    except (DatabaseError, SQLiteError) as error:
        if not is_embedded():
            raise StartupError(f"Cannot use the database in DATABASE_URL: {error}") from error
        raise StartupError(
            f"Cannot use the database {database_path()}: {cause_of(error)}."
        ) from error
