"""Putting a backup in the database's place. The caller keeps servers out meanwhile."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from classroom.backups import database
from classroom.backups.archive import unpack_backup
from classroom.backups.errors import BackupError, DamagedDatabaseError, explained
from classroom.backups.files import put_in_place, scratch_in
from classroom.backups.manifest import Manifest
from classroom.backups.shelf import Kind, Shelf


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None
    """Where the data that was there is kept."""


def restore(backup: Path, path: Path, confirm: Callable[[Manifest], None]) -> Restored:
    """The database changes in the last step only. `confirm` raises to spare the data there."""
    with explained(f"Cannot restore into {path.parent}"), scratch_in(path.parent) as scratch:
        copy = scratch / path.name
        manifest = unpack_backup(backup, copy)
        database.unsee_warnings(copy)
        replaced = None
        if _has_something_to_lose(path):
            confirm(manifest)
            replaced = _keep(path)
        _retire_journals(path)
        put_in_place(copy, path)
    return Restored(manifest, replaced)


def _has_something_to_lose(path: Path) -> bool:
    try:
        return database.holds_data(path)
    except DamagedDatabaseError:
        return True


def _keep(path: Path) -> Path:
    shelf = Shelf(path)
    with suppress(DamagedDatabaseError):
        return shelf.back_up(Kind.BEFORE_RESTORE)
    # Byte for byte, for whoever can salvage it.
    target = shelf.new_path(Kind.DAMAGED)
    with scratch_in(shelf.folder) as scratch:
        with ZipFile(scratch / target.name, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file in filter(Path.exists, [path, *database.journals(path)]):
                archive.write(file, file.name)
        put_in_place(scratch / target.name, target)
    return target


def _retire_journals(path: Path) -> None:
    """SQLite would apply the old database's journal to the new one."""
    try:
        # This empties the journal first, and fails while another program has the file open.
        if path.exists():
            with suppress(DamagedDatabaseError), database.connect(path, wait=0) as old:
                old.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BackupError(f"Another program is using {path}. Close it first.") from error
        raise
    for journal in database.journals(path):
        journal.unlink(missing_ok=True)
