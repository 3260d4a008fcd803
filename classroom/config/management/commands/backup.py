from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classroom.backups.archive import is_backup, write_backup
from classroom.backups.database import applied_migrations, database_path
from classroom.backups.errors import BackupError, explained
from classroom.config.schema import is_embedded


class Command(BaseCommand):
    help = "Write all that Stateside stores to one file. A class can go on playing meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="A new file, or an earlier backup to replace."
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        if not is_embedded():
            raise CommandError(
                "This data is in PostgreSQL, so nothing was written. Back it up with pg_dump."
            )
        source = database_path()
        try:
            with explained(f"Cannot back up to {file}"):
                _check(source, file)
            write_backup(source, file)
        except BackupError as error:
            raise CommandError(error) from error
        return f"Backed up to {file}. It holds children's names and results, so keep it private."


def _check(source: Path, file: Path) -> None:
    if not applied_migrations(source):
        raise BackupError(f"{source.parent} has no data to back up. Check STATESIDE_DATA_DIR.")
    if file.is_dir():
        raise BackupError(f"{file} is a folder. Name a file, such as {file / 'stateside.zip'}.")
    if file.exists() and not is_backup(file):
        raise BackupError(f"{file} exists and is not a Stateside backup. Choose another name.")
