"""The backups' parts of pages that belong to other apps. They name the server's folders."""

from classroom.operations.backups import daily
from classroom.operations.backups.stores import current_store
from classroom.people.accounts.models import Teacher
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel


@slots.fill("school-alerts")
def backup_failure(teacher: Teacher) -> Panel | None:
    if not teacher.is_administrator:
        return None
    cause = daily.status(current_store()).failure
    return Panel("operations/backups/_failure.html", {"cause": cause})


@slots.fill("school-settings")
def backup_status(teacher: Teacher) -> Panel | None:
    if not teacher.is_administrator:
        return None
    return Panel("operations/backups/_status.html", {"status": daily.status(current_store())})
