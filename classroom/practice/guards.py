from classroom.quizzes.selectors import has_finished
from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step
from classroom.sessions.selectors import open_session, running_step


def is_taking_a_quiz(child: Enrollment) -> bool:
    """Practice shows the right answers, so it waits until the child has finished a live quiz."""
    step = running_step(open_session(child.school_class))
    return step is not None and step.kind == Step.Kind.QUIZ and not has_finished(step.quiz, child)
