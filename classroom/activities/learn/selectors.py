from dataclasses import dataclass

from classroom.activities.learn.models import CurrentRound, LearnPlan
from classroom.activities.learn.rounds.playing import question_of
from classroom.learning.questions.narrowing import narrowed
from classroom.learning.sets.selectors import name_of, study_of
from classroom.lessons.models import Step
from classroom.lessons.selectors import open_session, running_step
from classroom.people.rosters.models import SchoolClass
from geography.questions import Question


@dataclass(frozen=True, slots=True)
class Material:
    """What a class's rounds are about just now."""

    name: str
    """Empty for states that are no named set."""
    states: tuple[str, ...]
    earlier: tuple[str, ...]
    step: Step | None
    """The Learn step that it belongs to, if any."""


def material_of(school_class: SchoolClass) -> Material:
    """That of the Learn step that is running, or else the set that the class is studying."""
    step = running_step(open_session(school_class))
    return material_in(school_class, LearnPlan.objects.filter(step=step).first() if step else None)


def material_in(school_class: SchoolClass, plan: LearnPlan | None) -> Material:
    study, step = study_of(school_class), plan.step if plan else None
    if not (plan and plan.states):
        return Material(study.name, study.states, study.earlier, step)
    earlier = (*study.earlier, *(study.states if study.is_chosen else ()))
    return Material(name_of(plan.states, school_class) or "", tuple(plan.states), earlier, step)


def open_question(current: CurrentRound) -> Question:
    """As this child is offered it."""
    question = question_of(current.round)
    return narrowed(question, turn_key(current)) if current.student.fewer_choices else question


def turn_key(current: CurrentRound) -> str:
    """Names the screen that the child is on, so that a reply to any other counts for nothing."""
    round_ = current.round
    return f"{round_.seed}-{len(round_.done)}-{current.student.fewer_choices:d}"
