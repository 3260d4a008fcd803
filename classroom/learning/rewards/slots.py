"""The rewards' parts of pages that belong to other apps."""

from classroom.learning.rewards.selectors import character_of
from classroom.people.rosters.models import Enrollment
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel


@slots.fill("student-corner")
def own_character(child: Enrollment) -> Panel:
    return Panel("learning/rewards/corner.html", {"own": character_of(child.student_id)})
