"""The demo class's quizzes and homework."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from classroom.activities.quizzes.composing import compose, shuffle
from classroom.activities.quizzes.models import Answer, Attempt, Quiz
from classroom.activities.quizzes.services import create_quiz
from classroom.learning.models import Observation
from classroom.learning.simulation.answering import answer
from classroom.learning.simulation.children import Child
from classroom.learning.simulation.simulator import (
    MINUTE,
    SEED,
    Aim,
    Lesson,
    Simulator,
    Writing,
    register,
)
from classroom.learning.wording import skill_title
from classroom.lessons.models import Step
from classroom.people.rosters.models import SchoolClass
from geography.atlas import load_atlas
from geography.facts import Skill
from geography.questions import Kind, Mode, Question

DAYS_FOR_HOMEWORK = 7


@dataclass(frozen=True, slots=True)
class _Plan:
    """Giving the same one twice shows the gain."""

    title: str
    states: tuple[str, ...]
    kinds: tuple[Kind, ...]
    length: int


@dataclass(slots=True)
class _Paper:
    attempt: Attempt
    answers: list[tuple[Answer, list[Observation]]] = field(default_factory=list)


@register
class Quizzes(Simulator):
    kind = Quiz.STEP_KIND
    minutes = dict.fromkeys(Aim, 7)

    def __init__(self, school_class: SchoolClass, writing: Writing) -> None:
        super().__init__(school_class, writing)
        self._given: dict[_Plan, Quiz] = {}
        self._papers: defaultdict[Child, list[_Paper]] = defaultdict(list)

    def hold(self, lesson: Lesson, step: Step, start: datetime, end: datetime) -> None:
        if lesson.aim in (Aim.PRETEST, Aim.FINAL):
            plan = _Plan(_("Capitals, coast to coast"), tuple(load_atlas()), (Kind.CAPITAL,), 15)
        else:
            plan = _plan_on_the_set(lesson, Skill.CAPITAL, (Kind.CAPITAL,))
        quiz = self._give(plan, lesson.starts_at, step=step)
        for child in lesson.present:
            stop_after = quiz.length // 2 if child is lesson.leaves_early else None
            self._take(child, quiz, start + child.thinking_time(), stop_after)

    def after_school(self, lesson: Lesson, children: Sequence[Child]) -> None:
        if lesson.aim is not Aim.REHEARSE:
            return
        plan = _plan_on_the_set(lesson, Skill.LOCATION, (Kind.LOCATION,))
        due_at = lesson.home_at.replace(hour=23, minute=59) + timedelta(days=DAYS_FOR_HOMEWORK)
        quiz = self._give(plan, lesson.starts_at, due_at=due_at)
        for child in children:
            if child.luck.random() < (0.3 if lesson.is_in_last_week else 0.7) + 0.35 * child.talent:
                self._take(child, quiz, lesson.home_at + child.luck.uniform(70, 120) * MINUTE)

    def store(self, child: Child) -> None:
        papers = self._papers.pop(child, [])
        answers = [each for paper in papers for each in paper.answers]
        Attempt.objects.bulk_create(paper.attempt for paper in papers)
        Answer.objects.bulk_create(row for row, _observations in answers)
        link = Answer.observations.through
        link.objects.bulk_create(
            link(answer_id=row.pk, observation_id=observation.pk)
            for row, observations in answers
            for observation in observations
        )

    def _give(
        self, plan: _Plan, at: datetime, step: Step | None = None, due_at: datetime | None = None
    ) -> Quiz:
        questions = compose(plan.states, plan.kinds, list(Mode), plan.length, SEED)
        with self.writing():
            self._given[plan] = create_quiz(
                self.school_class,
                plan.title,
                questions,
                step=step,
                due_at=due_at,
                previous=self._given.get(plan),
                at=at,
            )
        return self._given[plan]

    def _take(self, child: Child, quiz: Quiz, at: datetime, stop_after: int | None = None) -> None:
        questions = dict(enumerate(map(Question.from_dict, quiz.questions), 1))
        dealt = shuffle(questions, str(child.luck.random()))
        stored = [[number, question.to_dict()] for number, question in dealt]
        paper = _Paper(Attempt(quiz=quiz, enrollment=child.enrollment, paper=stored, started_at=at))
        for number, question in dealt[:stop_after]:
            at += timedelta(seconds=child.luck.uniform(8, 24))
            response, result, seen = answer(child, question, at, Observation.Source.QUIZ, quiz.step)
            row = Answer(
                attempt=paper.attempt,
                number=number,
                response=list(response),
                correct=result.correct,
                near_miss=result.near_miss,
                answered_at=at,
            )
            paper.answers.append((row, seen))
        if len(paper.answers) == len(dealt):
            paper.attempt.finished_at = at
        self._papers[child].append(paper)


def _plan_on_the_set(lesson: Lesson, skill: Skill, kinds: tuple[Kind, ...]) -> _Plan:
    states = lesson.study.states
    return _Plan(f"{skill_title(skill)}: {lesson.study.name}", states, kinds, len(states))
