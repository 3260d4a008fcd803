"""Six weeks of lessons. They are simulated outside any transaction, and stored in batches."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import date, datetime, time, timedelta, tzinfo
from random import Random

from django.utils.translation import gettext

from classroom.activities.cards.seating.grouping import deal_into_tables
from classroom.activities.cards.tables.models import GamePlan, Result, Seat, StoredMove, Table
from classroom.activities.practice.models import WarmUp
from classroom.activities.quizzes.composing import compose
from classroom.activities.quizzes.models import Answer, Attempt, Quiz
from classroom.activities.quizzes.services import create_quiz
from classroom.learning.models import Observation
from classroom.learning.services import record
from classroom.lessons.models import Attendance, Session, Step
from classroom.operations.demo.simulation.answering import Topic, drill, take_quiz
from classroom.operations.demo.simulation.children import TALENTS, Child
from classroom.operations.demo.simulation.playing import play_game
from classroom.operations.demo.simulation.syllabus import (
    PLAN,
    SCHOOL_DAYS,
    Homework,
    Lesson,
    QuizPlan,
)
from classroom.people.rosters.models import Enrollment, SchoolClass
from games.bots.levels import Level
from games.engine.options import Preset
from games.registry import GAMES
from geography.facts import Skill
from geography.questions import Mode

SEED = "stateside-demo"
LESSON_TIME, AFTER_SCHOOL, DUE_TIME = time(12, 30), time(16), time(23, 59)
MINUTE = timedelta(minutes=1)
WARM_UP_MINUTES, GAME_MINUTES, QUIZ_MINUTES, TABLE_SIZE = 3, 8, 7, 4
OBSERVATIONS_PER_WRITE = 300
PRACTICE = Observation.Source.PRACTICE


class Term:
    """Ends on the last weekday before `today`. `writing` is called to open each transaction."""

    def __init__(
        self,
        school_class: SchoolClass,
        roster: Sequence[Enrollment],
        today: date,
        zone: tzinfo,
        writing: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._class, self._zone, self._writing = school_class, zone, writing
        self._luck = Random(SEED)
        self._children = [
            Child(enrollment, talent, f"{SEED}/{index}")
            for index, (enrollment, talent) in enumerate(zip(roster, TALENTS, strict=True))
        ]
        past = (today - timedelta(days=back) for back in range(2 * SCHOOL_DAYS, 0, -1))
        self._days = [day for day in past if day.weekday() < 5][-SCHOOL_DAYS:]
        self._given: dict[QuizPlan, Quiz] = {}
        self._taught: dict[str, None] = {}

    def live(self) -> None:
        for item in PLAN:
            if isinstance(item, Lesson):
                self._hold(item)
                self._practice_at_home(item.day)
            else:
                self._assign(item)
        # Child by child and not day by day, so that the model's rows are rewritten less often.
        for child in self._children:
            self._store_history(child)

    def _store_history(self, child: Child) -> None:
        history = sorted(child.observations, key=lambda each: each.observed_at)
        for first in range(0, len(history), OBSERVATIONS_PER_WRITE):
            with self._writing():
                record(history[first : first + OBSERVATIONS_PER_WRITE])
        with self._writing():
            _store_papers(child)

    def _at(self, day: int, clock: time) -> datetime:
        return datetime.combine(self._days[day], clock, self._zone)

    def _hold(self, lesson: Lesson) -> None:
        self._taught |= dict.fromkeys(lesson.states)
        present = [c for c in self._children if _name(c) not in lesson.absent]
        with self._writing():
            warm_up, game, quiz = self._plan(lesson, present)

        topic = Topic(lesson.warm_up, lesson.states)
        for child in present:
            at = self._at(lesson.day, LESSON_TIME) + 2 * MINUTE
            assert warm_up.finished_at is not None
            while (at := at + _thinking(child)) < warm_up.finished_at:
                drill(child, topic, at, PRACTICE, warm_up)

        skill = Skill.BORDER if lesson.game == "neighbors" else Skill.CAPITAL
        topic = Topic(skill, lesson.states)
        groups = deal_into_tables(self._luck.sample(present, len(present)), TABLE_SIZE)
        games = [
            play_game(game, number, group, topic, f"{SEED}/{lesson.day}/{number}")
            for number, group in enumerate(groups, 1)
        ]
        with self._writing():
            Table.objects.bulk_create(each.table for each in games)
            Seat.objects.bulk_create(seat for each in games for seat in each.seats)
            Result.objects.bulk_create(
                Result(table=seat.table, enrollment=player, score=seat.score, place=seat.place)
                for each in games
                for seat in each.seats
                if (player := seat.enrollment)
            )
            StoredMove.objects.bulk_create(move for each in games for move in each.moves)

        assert quiz.given_at is not None
        for child in present:
            stop_after = quiz.length // 2 if _name(child) == lesson.leaves_early else None
            take_quiz(child, quiz, quiz.given_at + _thinking(child), stop_after)

    def _plan(self, lesson: Lesson, present: Sequence[Child]) -> tuple[Step, GamePlan, Quiz]:
        """The session is stored as ended, so that the periodic cleanup tasks ignore it."""
        opened_at = self._at(lesson.day, LESSON_TIME)
        steps: list[Step] = []
        at, session = opened_at + MINUTE, Session(school_class=self._class, opened_at=opened_at)
        for kind, minutes in (
            (WarmUp.STEP_KIND, WARM_UP_MINUTES),
            # The turn under way at the bell is played out.
            (GamePlan.STEP_KIND, GAME_MINUTES + 3),
            (Quiz.STEP_KIND, QUIZ_MINUTES),
        ):
            step = Step(session=session, position=len(steps) + 1, kind=kind)
            step.started_at = at + MINUTE
            step.finished_at = at = step.started_at + minutes * MINUTE
            steps.append(step)
        session.ended_at = at + MINUTE
        session.save()
        warm_up, game, quiz = Step.objects.bulk_create(steps)
        Attendance.objects.bulk_create(
            Attendance(session=session, enrollment=child.enrollment) for child in present
        )
        focus = sorted(lesson.states) if len(lesson.states) < 50 else []
        WarmUp.objects.create(step=warm_up, skill=lesson.warm_up, states=focus)
        rules = GAMES[lesson.game]
        plan = GamePlan.objects.create(
            step=game,
            game=lesson.game,
            preset=Preset.LESSON,
            options=rules.check_options({**rules.preset(Preset.LESSON), "focus": focus}),
            table_size=TABLE_SIZE,
            clock_minutes=GAME_MINUTES,
            turn_seconds=30,
            bot_level=Level.REGULAR,
        )
        return warm_up, plan, self._give(lesson.quiz, opened_at, step=quiz)

    def _give(
        self, plan: QuizPlan, at: datetime, step: Step | None = None, due_at: datetime | None = None
    ) -> Quiz:
        questions = compose(plan.states, plan.kinds, list(Mode), plan.length, SEED + plan.title)
        self._given[plan] = create_quiz(
            self._class,
            gettext(plan.title),
            questions,
            step=step,
            due_at=due_at,
            previous=self._given.get(plan),
            at=at,
        )
        return self._given[plan]

    def _assign(self, homework: Homework) -> None:
        due_at = self._at(homework.day, DUE_TIME) + timedelta(days=homework.days_allowed)
        with self._writing():
            quiz = self._give(homework.quiz, self._at(homework.day, LESSON_TIME), due_at=due_at)
        still_open = due_at.date() > self._days[-1]
        for child in self._children:
            if child.luck.random() < (0.3 if still_open else 0.7) + 0.35 * child.talent:
                at = self._at(homework.day, AFTER_SCHOOL) + child.luck.uniform(0, 60) * MINUTE
                take_quiz(child, quiz, at)

    def _practice_at_home(self, day: int) -> None:
        for child in self._children:
            if child.luck.random() < 0.1 + 0.6 * child.talent:
                skill = child.luck.choice([Skill.CAPITAL] * 2 + [Skill.LOCATION, Skill.SHAPE])
                topic = Topic(skill, tuple(self._taught))
                at = self._at(day, AFTER_SCHOOL) + child.luck.uniform(0, 60) * MINUTE
                for _ in range(child.luck.randint(10, 25)):
                    at += _thinking(child)
                    drill(child, topic, at, PRACTICE, None)


def _name(child: Child) -> str:
    return child.enrollment.student.first_name


def _thinking(child: Child) -> timedelta:
    return timedelta(seconds=child.luck.uniform(7, 20 - 5 * child.talent))


def _store_papers(child: Child) -> None:
    answers = [each for paper in child.papers for each in paper.answers]
    Attempt.objects.bulk_create(paper.attempt for paper in child.papers)
    Answer.objects.bulk_create(answer for answer, _ in answers)
    link = Answer.observations.through
    link.objects.bulk_create(
        link(answer_id=answer.pk, observation_id=observation.pk)
        for answer, observations in answers
        for observation in observations
    )
