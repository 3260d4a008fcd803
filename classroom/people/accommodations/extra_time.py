"""How much longer a child with an extra-time accommodation gets."""

from classroom.people.rosters.models import Enrollment, Student

# `Student.Timer.NONE` has no factor, because that child has no time limit.
FACTORS = {Student.Timer.USUAL: 1.0, Student.Timer.HALF_AGAIN: 1.5, Student.Timer.DOUBLE: 2.0}


def allowance(usual: int | None, child: Enrollment | None) -> float | None:
    """The child's time limit, given the usual one. None means no limit."""
    timer = Student.Timer(child.student.timer if child else Student.Timer.USUAL)
    return None if usual is None or timer == Student.Timer.NONE else usual * FACTORS[timer]
