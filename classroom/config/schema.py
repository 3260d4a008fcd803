"""Bringing the database up to this release without putting its data at risk."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from django.db import DatabaseError
from django.db.migrations.loader import MigrationLoader

from classroom.backups import database
from classroom.backups.database import database_path
from classroom.backups.errors import BackupError, DamagedDatabaseError
from classroom.backups.shelf import Kind, Shelf
from classroom.config.errors import StartupError
from classroom.ui.disk import cause_of


def refuse_newer_database() -> None:
    path = database_path()
    with using_database():
        if database.is_from_a_newer_release(database.applied_migrations(path)):
            raise StartupError(
                f"The database {path} is from a newer release. Upgrade Stateside, or go back "
                f"with `stateside restore` and a before-upgrade file in {Shelf(path).folder}."
            )


def back_up_before_upgrade() -> None:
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
        raise StartupError(
            f"Cannot use the database {database_path()}: {cause_of(error)}."
        ) from error
