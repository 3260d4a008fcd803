"""The notices about archived and expiring classes, on pages that belong to other apps."""

from classroom.operations.privacy.services.expiry import warn
from classroom.people.accounts.models import Teacher
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel

slots.fill_with_template("class-notices", "operations/privacy/_archived.html", order=10)


@slots.fill("classes-notices")
def expiry_warnings(teacher: Teacher) -> Panel:
    """This writes to the database, because a warning's period starts when a page shows it."""
    return Panel("operations/privacy/_warnings.html", {"expiries": warn(teacher)})


@slots.fill("class-notices", order=20)
def expiry_warnings_in_a_class(teacher: Teacher, tab: str) -> Panel | None:
    return expiry_warnings(teacher) if tab in ("sessions", "settings") else None
