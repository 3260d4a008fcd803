from typing import Any

from django import template
from django.db import connection

from classroom.accounts.models import Teacher
from classroom.backups import daily
from classroom.backups.database import database_path
from classroom.backups.shelf import Kind, Shelf

register = template.Library()


@register.inclusion_tag("backups/_failure.html")
def backup_failure(teacher: Teacher) -> dict[str, str]:
    """Only for administrators, since the cause names the server's folders."""
    return {"cause": daily.failure(database_path()) if teacher.is_administrator else ""}


@register.inclusion_tag("backups/_status.html")
def backup_status() -> dict[str, Any]:
    # PostgreSQL is backed up by whoever runs it.
    if connection.vendor != "sqlite":
        return {}
    shelf = Shelf(database_path())
    latest = next(iter(shelf.kept(Kind.DAILY)), None)
    return {"folder": shelf.folder, "latest": latest}
