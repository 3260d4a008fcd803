from classroom.practice.selectors import running_step_of
from classroom.quizzes.selectors import has_finished
from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step


def is_taking_a_quiz(child: Enrollment) -> bool:
    """Practice shows the right answers, so it waits until the child has finished a live quiz."""
    step = running_step_of(child)
    return step is not None and step.kind == Step.Kind.QUIZ and not has_finished(step.quiz, child)
