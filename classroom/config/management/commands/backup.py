from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classroom.operations.backups.archive import is_backup, write_backup
from classroom.operations.backups.errors import BackupError, explained
from classroom.operations.backups.stores import Store, current_store
from classroom.server import schema


class Command(BaseCommand):
    help = "Write all that Stateside stores to one file. A class can go on playing meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="A new file, or an earlier backup to replace."
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        source = current_store()
        # On SQLite a backup copies the whole file, so it is complete even for a newer release's
        # data.
        if not schema.is_embedded():
            schema.refuse_unusable_database()
        try:
            with explained(f"Cannot back up to {file}"):
                _check(source, file)
            write_backup(source, file)
        except BackupError as error:
            raise CommandError(error) from error
        return f"Backed up to {file}. It holds children's names and results, so keep it private."


def _check(source: Store, file: Path) -> None:
    schema.refuse_foreign_database()
    if not source.applied_migrations():
        setting = "STATESIDE_DATA_DIR" if schema.is_embedded() else "DATABASE_URL"
        raise BackupError(f"There is no data to back up in {source}. Check {setting}.")
    if file.is_dir():
        raise BackupError(f"{file} is a folder. Name a file, such as {file / 'stateside.zip'}.")
    if file.exists() and not is_backup(file):
        raise BackupError(f"{file} exists and is not a Stateside backup. Choose another name.")
