from classroom.lessons.activity import activity_of
from classroom.lessons.selectors import open_session, running_step
from classroom.people.rosters.models import Enrollment


def may_learn(child: Enrollment) -> bool:
    """Learn shows the answers, so it is closed during a live quiz, and it keeps no table waiting."""
    step = running_step(open_session(child.school_class))
    if step is None:
        return True
    activity = activity_of(step)
    return not (activity.closes_other_pages(step, child) or activity.is_waiting_for(step, child))
