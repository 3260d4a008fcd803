import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classroom.operations.backups.automatic import AutomaticBackups
from classroom.operations.backups.erasing_again import erase_again
from classroom.operations.backups.errors import BackupError, DamagedDatabaseError, explained
from classroom.operations.backups.manifest import Manifest
from classroom.operations.backups.restoring import Restored, restore
from classroom.operations.backups.stores import current_store
from classroom.server import datafolder, schema


class Command(BaseCommand):
    help = "Replace all that Stateside stores with a backup. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="The backup.")
        parser.add_argument(
            "--replace", action="store_true", help="Replace the present data without asking."
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> str:
        try:
            restored = _restore(file, lambda manifest: None if replace else _ask(manifest))
        except BackupError as error:
            raise CommandError(f"{error} Nothing was restored.") from error
        lines = [f"Restored the backup of {_when(restored.manifest)}."]
        if restored.replaced:
            lines += [f"The data that it replaced is in {restored.replaced}"]
        lines += ["Teachers sign in again. Whatever was erased with this data folder stays erased."]
        return "\n".join(lines)


def _restore(file: Path, confirm: Callable[[Manifest], None]) -> Restored:
    store = current_store()
    if schema.is_embedded():
        with datafolder.claim(store.folder, advice="Stop it, then restore."):
            with explained(f"Cannot read {store}"), suppress(DamagedDatabaseError):
                schema.refuse_foreign_database()
            return restore(file, store, confirm, erase_again)
    schema.prepare_shared_database()
    AutomaticBackups(store).prepare()
    return restore(file, store, confirm, erase_again)


def _ask(manifest: Manifest) -> None:
    place = current_store().folder if schema.is_embedded() else "The database"
    warning = f"{place} holds data, which the backup of {_when(manifest)} would replace."
    if sys.stdin.isatty():
        with suppress(EOFError):
            if input(f"{warning}\nType yes to go on: ").strip().lower() == "yes":
                return
    raise BackupError(f"{warning} Add --replace to confirm that.")


def _when(manifest: Manifest) -> str:
    return f"{manifest.made_at:%Y-%m-%d %H:%M %Z}"
