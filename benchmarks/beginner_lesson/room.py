"""A class of simulated children in a throwaway database, on a clock that the simulation moves."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.http import QueryDict
from time_machine import Traveller

from benchmarks.beginner_lesson.child import Child
from classroom.learning.questions.figures import spot_of
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from geography.facts import Skill, border_fact
from geography.questions import Mode, Question, label_of

MONDAY = datetime(2030, 1, 7, 15, tzinfo=UTC)


@dataclass(eq=False)
class Pupil:
    child: Child
    enrollment: Enrollment


class Room:
    """With `is_old`, its lessons have 0.1.0's defaults. The same seed gives the same children."""

    def __init__(self, size: int, seed: str, clock: Traveller, *, is_old: bool) -> None:
        self.is_old, self._clock = is_old, clock
        self.set_clock(0)
        self.school_class = SchoolClass.objects.create(name="Simulated")
        self.pupils = [
            Pupil(
                Child(f"{seed}/{number}"),
                Enrollment.objects.create(
                    student=Student.objects.create(first_name=f"Child {number}"),
                    school_class=self.school_class,
                ),
            )
            for number in range(size)
        ]

    def set_clock(self, seconds: float) -> None:
        self._clock.move_to(MONDAY + timedelta(seconds=seconds))


def fact_of(question: Question) -> str:
    """Knowing all of a state's neighbors counts as one fact."""
    if question.kind.skill is Skill.BORDER and not question.pick_many:
        return border_fact(question.code, question.answers[0])
    return f"{question.kind.skill}:{question.code}"


def response_to(question: Question, child: Child, now: float) -> list[str]:
    if not child.can_answer(fact_of(question), now):
        return [child.luck.choice(question.options)] if question.options else []
    if question.mode is Mode.TYPED:
        return [label_of(question, question.answers[0])]
    return list(question.answers)


def form_for(question: Question, response: list[str], **fields: str) -> QueryDict:
    """What the child's browser would post."""
    form = QueryDict(mutable=True)
    form.update(fields if response else {**fields, "pass": ""})
    if question.mode is Mode.MAP:
        response = [str(spot_of(code).number) for code in response]
    form.setlist("answer", response)
    return form
