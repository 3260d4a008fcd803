from classroom.activities.practice.selectors import running_step_of
from classroom.activities.quizzes.selectors import has_finished
from classroom.lessons.models import Step
from classroom.people.rosters.models import Enrollment


def is_taking_a_quiz(child: Enrollment) -> bool:
    """Practice shows the right answers, so it waits until the child has finished a live quiz."""
    step = running_step_of(child)
    return step is not None and step.kind == Step.Kind.QUIZ and not has_finished(step.quiz, child)
