"""Six weeks of lessons. They are simulated outside any transaction, and stored in batches."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo

from classroom.learning.rewards.selectors import stars_of
from classroom.learning.rewards.services import choose_character
from classroom.learning.services import record
from classroom.learning.sets.selectors import built_in_set, study_of
from classroom.learning.sets.services import start_studying
from classroom.learning.simulation.children import Child
from classroom.learning.simulation.simulator import MINUTE, SEED, Lesson, Writing, simulators
from classroom.lessons.models import Attendance, Session, Step
from classroom.operations.demo.simulation.children import TALENTS
from classroom.operations.demo.simulation.syllabus import PLAN, SCHOOL_DAYS, Day
from classroom.people.rosters.models import Enrollment, SchoolClass

LESSON_TIME, AFTER_SCHOOL = time(12, 30), time(16)
OBSERVATIONS_PER_WRITE = 400


class Term:
    """Ends on the last weekday before `today`."""

    def __init__(
        self,
        school_class: SchoolClass,
        roster: Sequence[Enrollment],
        today: date,
        zone: tzinfo,
        writing: Writing,
    ) -> None:
        self._class, self._zone, self._writing = school_class, zone, writing
        self._children = [
            Child(enrollment, talent, f"{SEED}/{index}")
            for index, (enrollment, talent) in enumerate(zip(roster, TALENTS, strict=True))
        ]
        past = (today - timedelta(days=back) for back in range(2 * SCHOOL_DAYS, 0, -1))
        self._dates = [day for day in past if day.weekday() < 5][-SCHOOL_DAYS:]
        self._simulators = [simulator(school_class, writing) for simulator in simulators()]

    def live(self) -> None:
        for day in PLAN:
            lesson = self._lesson_on(day)
            self._hold(lesson)
            for simulator in self._simulators:
                simulator.after_school(lesson, self._children)
        # Child by child and not day by day, so that the model's rows are rewritten less often.
        for child in self._children:
            self._store_history(child)

    def _lesson_on(self, day: Day) -> Lesson:
        starts_at = datetime.combine(self._dates[day.number], LESSON_TIME, self._zone)
        study = study_of(self._class, starts_at)
        if study.key != day.set_key:
            with self._writing():
                start_studying(self._class, built_in_set(day.set_key), starts_at)
            study = study_of(self._class, starts_at)
        return Lesson(
            aim=day.aim,
            study=study,
            seed=f"{SEED}/{day.number}",
            starts_at=starts_at,
            home_at=datetime.combine(self._dates[day.number], AFTER_SCHOOL, self._zone),
            is_in_last_week=day.number >= SCHOOL_DAYS - 5,
            present=[child for child in self._children if _name(child) not in day.absent],
            leaves_early=next((c for c in self._children if _name(c) == day.leaves_early), None),
        )

    def _hold(self, lesson: Lesson) -> None:
        """The session is stored as ended, so that the periodic cleanup tasks ignore it."""
        session = Session(school_class=self._class, opened_at=lesson.starts_at)
        parts, end = [], lesson.starts_at + MINUTE
        taking_part = [each for each in self._simulators if lesson.aim in each.minutes]
        for position, simulator in enumerate(taking_part, 1):
            start = end + MINUTE
            end = start + simulator.minutes[lesson.aim] * MINUTE
            step = Step(session=session, position=position, kind=simulator.kind)
            step.started_at, step.finished_at = start, end
            parts.append((simulator, step, start, end))
        session.ended_at = end + MINUTE
        with self._writing():
            session.save()
            Step.objects.bulk_create(step for _simulator, step, _start, _end in parts)
            Attendance.objects.bulk_create(
                Attendance(session=session, enrollment=child.enrollment) for child in lesson.present
            )
        for simulator, step, start, end in parts:
            simulator.hold(lesson, step, start, end)

    def _store_history(self, child: Child) -> None:
        history = sorted(child.observations, key=lambda each: each.observed_at)
        for first in range(0, len(history), OBSERVATIONS_PER_WRITE):
            with self._writing():
                record(history[first : first + OBSERVATIONS_PER_WRITE])
        with self._writing():
            for simulator in self._simulators:
                simulator.store(child)
            student_id = child.enrollment.student_id
            choose_character(student_id, child.luck.choice(stars_of(student_id).unlocked).picture)


def _name(child: Child) -> str:
    return child.enrollment.student.first_name
