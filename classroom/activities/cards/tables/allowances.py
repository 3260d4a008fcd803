"""How long a child has, given their accommodation."""

from classroom.people.rosters.models import Enrollment, Student

FACTORS = {Student.Timer.USUAL: 1.0, Student.Timer.HALF_AGAIN: 1.5, Student.Timer.DOUBLE: 2.0}


def allowance(usual: int | None, child: Enrollment | None) -> float | None:
    """None is no limit."""
    timer = Student.Timer(child.student.timer if child else Student.Timer.USUAL)
    return None if usual is None or timer == Student.Timer.NONE else usual * FACTORS[timer]
