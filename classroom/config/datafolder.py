"""The folder that holds the database, the secret key and the collected static files."""

import secrets
import tempfile
from pathlib import Path

from classroom.config.errors import StartupError

KEY_FILE = "secret-key"


def prepare(folder: Path) -> None:
    """Make sure that the folder exists and can be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from error


def unwritable(folder: Path, error: OSError) -> StartupError:
    return StartupError(
        f"Cannot write to the data folder {folder}: {error.strerror or error}. "
        "Set STATESIDE_DATA_DIR to a folder that you can write to."
    )


def secret_key(folder: Path) -> str:
    """The folder's key, which is made on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        prepare(folder)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii").strip()
