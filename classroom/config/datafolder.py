"""The folder that holds the database, the secret key and the collected static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from classroom.config.errors import StartupError

DATABASE_FILE = "stateside.sqlite3"
KEY_FILE = "secret-key"
LOCK_FILE = "server.lock"


def prepare(folder: Path) -> None:
    """Make sure that the folder exists and can be written, and that its data is private."""
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # A folder with other things in it may be shared on purpose. Some disks have no modes.
        if not any(folder.iterdir()):
            with suppress(OSError):
                folder.chmod(0o700)
        # SQLite gives its journal the mode of this file.
        with suppress(FileExistsError):
            (folder / DATABASE_FILE).touch(mode=0o600, exist_ok=False)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keep other servers out. The system lets go of the lock however this process ends."""
    prepare(folder)
    lock = FileLock(folder / LOCK_FILE, mode=0o600)
    with writing_to(folder):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise StartupError(
                f"Stateside is already running with the data folder {folder}. "
                "Use that server, stop it, or set STATESIDE_DATA_DIR to another folder."
            ) from None
    try:
        yield
    finally:
        lock.release()


def secret_key(folder: Path) -> str:
    """The folder's key, which is made on first use."""
    prepare(folder)
    path = folder / KEY_FILE
    with writing_to(folder):
        with suppress(FileNotFoundError):
            if key := path.read_text(encoding="ascii", errors="replace").strip():
                return key
        key = secrets.token_urlsafe(50)
        path.touch(mode=0o600)
        with path.open("w", encoding="ascii") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        return key


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turn the system's refusals into advice."""
    try:
        yield
    except OSError as error:
        raise StartupError(
            f"Cannot write to the data folder {folder}: {error.strerror or error}. "
            "Set STATESIDE_DATA_DIR to a folder that you can write to."
        ) from error
