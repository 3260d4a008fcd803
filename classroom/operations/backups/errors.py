"""Errors whose messages are for the person who runs the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from django.db import Error as DjangoDatabaseError

from classroom.web.disk import cause_of


class BackupError(Exception):
    """The message tells the person at the keyboard what is wrong."""


class DamagedDatabaseError(BackupError):
    """The file is not a sound SQLite database."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn a disk or database error into a `BackupError` that says `failure`, then the cause."""
    try:
        yield
    except (OSError, SQLiteError, DjangoDatabaseError) as error:
        # Keep only the first line, because PostgreSQL's later lines may quote a child's data.
        cause = cause_of(error).partition("\n")[0]
        raise BackupError(f"{failure}: {cause}.") from error
