"""How long feedback stays before the next question comes by itself."""

from classroom.activities.practice.models import Drill
from classroom.people.accommodations.extra_time import FACTORS
from classroom.people.rosters.models import Student
from geography.questions import Mark

RIGHT_MS, WRONG_MS = 1100, 4000
# Added when there is more to take in: a hook to read, or a new card or character.
EXTRA_MS = 2500


def pause_ms(drill: Drill, mark: Mark, has_more: bool = False) -> int | None:
    """None if it waits for the child to go on."""
    student, is_plainly_right = drill.student, mark.correct and not mark.near_miss
    if student and (student.read_aloud or student.timer == Student.Timer.NONE):
        return None
    if not (is_plainly_right or drill.is_side):
        return None
    stretch = FACTORS[Student.Timer(student.timer)] if student else 1
    return round(((RIGHT_MS if is_plainly_right else WRONG_MS) + EXTRA_MS * has_more) * stretch)
