"""Explains failed writes, and recognizes a full disk, which a teacher can fix."""

import errno
import secrets
import sqlite3
from pathlib import Path

SYSTEM_CODES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, or no room for its shared memory, as a failed write.
SQLITE_CODES = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_CODE = "53100"


def check_writable(folder: Path) -> None:
    """Raise `OSError` if the folder cannot be written to.

    `tempfile` is no use here: on Windows it tries two billion names before it gives up.
    """
    probe = folder / f".stateside-probe-{secrets.token_hex(8)}"
    probe.touch(mode=0o600, exist_ok=False)
    probe.unlink()


def disk_is_full(error: BaseException | None) -> bool:
    """Whether this error, or one of its causes, means that the disk is full."""
    return any(
        getattr(each, "errno", None) in SYSTEM_CODES
        or getattr(each, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(each, "sqlstate", None) == POSTGRESQL_CODE
        for each in error_chain(error)
    )


def error_chain(error: BaseException | None) -> list[BaseException]:
    """The error, followed by its chain of causes."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def cause_of(error: Exception) -> str:
    """A few words on why a file or a database could not be used."""
    if disk_is_full(error):
        return "the disk is full"
    return getattr(error, "strerror", None) or str(error)
