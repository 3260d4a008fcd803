from django import template

from classroom.operations.backups import daily
from classroom.operations.backups.stores import current_store
from classroom.people.accounts.models import Teacher

register = template.Library()


@register.inclusion_tag("operations/backups/_failure.html")
def backup_failure(teacher: Teacher) -> dict[str, str]:
    """Only for administrators, since the cause names the server's folders."""
    return {"cause": daily.status(current_store()).failure if teacher.is_administrator else ""}


@register.inclusion_tag("operations/backups/_status.html")
def backup_status() -> dict[str, daily.Status]:
    return {"status": daily.status(current_store())}
