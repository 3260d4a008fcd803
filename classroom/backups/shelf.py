"""The backups that Stateside makes by itself, in a folder beside the database."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from classroom.backups.archive import write_backup
from classroom.backups.errors import explained
from classroom.backups.files import SCRATCH_PREFIX

FOLDER_NAME = "backups"
STAMP = "%Y-%m-%d-%H%M%SZ"
# No backup takes this long, so its maker was stopped.
ABANDONED_AFTER = timedelta(hours=1)


class Kind(StrEnum):
    DAILY = "daily"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    DAMAGED = "damaged"


FILE_NAME = re.compile(rf"(?P<stamp>[\d-]+Z)-(?P<kind>{'|'.join(Kind)})\.zip")


@dataclass(frozen=True, order=True)
class Kept:
    made_at: datetime
    path: Path


@dataclass(frozen=True)
class Shelf:
    database: Path

    @property
    def folder(self) -> Path:
        return self.database.parent / FOLDER_NAME

    def prepare(self) -> None:
        with explained(f"Cannot make the folder {self.folder}"):
            self.folder.mkdir(mode=0o700, exist_ok=True)

    def back_up(self, kind: Kind) -> Path:
        target = self.new_path(kind)
        write_backup(self.database, target)
        return target

    def new_path(self, kind: Kind) -> Path:
        self.prepare()
        moment = timezone.now()
        while (path := self.folder / f"{moment.strftime(STAMP)}-{kind}.zip").exists():
            moment += timedelta(seconds=1)
        return path

    def kept(self, kind: Kind) -> list[Kept]:
        """Newest first, by their names, since copying a folder changes its files' dates."""
        found = []
        for path in self.folder.glob("*.zip"):
            if (name := FILE_NAME.fullmatch(path.name)) and name["kind"] == kind:
                with suppress(ValueError):
                    made_at = datetime.strptime(name["stamp"], STAMP).replace(tzinfo=UTC)
                    found.append(Kept(made_at, path))
        return sorted(found, reverse=True)

    def prune(self) -> None:
        now = timezone.now()
        oldest = now - timedelta(days=settings.STATESIDE_BACKUP_DAYS)
        with explained(f"Cannot delete an old backup in {self.folder}"):
            for kind in Kind:
                for place, each in enumerate(self.kept(kind)):
                    if place >= settings.STATESIDE_BACKUP_COUNT or each.made_at <= oldest:
                        each.path.unlink(missing_ok=True)
            for folder in (self.folder, self.database.parent):
                for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
                    if scratch.stat().st_mtime < (now - ABANDONED_AFTER).timestamp():
                        shutil.rmtree(scratch)
