"""The demo class's parts of pages that belong to other apps."""

from collections.abc import Iterable

from classroom.people.rosters.models import SchoolClass
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel

slots.fill_with_template("classes-head", "operations/demo/assets.html")
slots.fill_with_template("report-notices", "operations/demo/mark.html")


@slots.fill("classes-offers")
def offer(classes: Iterable[SchoolClass]) -> Panel | None:
    has_demo = any(each.is_simulated for each in classes)
    return None if has_demo else Panel("operations/demo/offer.html")


@slots.fill("class-notices", order=30)
def removable_mark(**values: object) -> Panel:
    return Panel("operations/demo/mark.html", {"removable": True})
