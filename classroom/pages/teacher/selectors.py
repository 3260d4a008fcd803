"""What the console and the projector read every few seconds."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet

from classroom.activities.cards.seating.models import Pair
from classroom.activities.cards.tables.models import GamePlan, Seat, Table
from classroom.activities.cards.words.models import ClassWord
from classroom.activities.practice.models import WarmUp
from classroom.activities.quizzes.models import Quiz
from classroom.lessons.models import Session, Step
from classroom.people.rosters.models import Enrollment, JoinRequest, SchoolClass
from classroom.web.db.reads import prepared_objects, prepared_rows


class SeatedTable(NamedTuple):
    table: Table
    seats: list[Seat]


class Rarities(NamedTuple):
    """Whether the class may have any. Most have none, and listing each costs more than this."""

    join_requests: bool = False
    suggested_words: bool = False
    pairs: bool = False
    removed_children: bool = False


def steps_of(session: Session) -> list[Step]:
    """In order, each with the settings that its title reads."""
    steps = {step.pk: step for step in _steps(session.pk)}
    for step in steps.values():
        step.session = session
    for kind in {step.kind for step in steps.values()}:
        for settings in _SETTINGS[kind](session.pk):
            # Either side of a one-to-one relation fills in the other.
            settings.step = steps.get(settings.step_id)
    return list(steps.values())


@prepared_objects
def _steps(session_id: int) -> QuerySet[Step]:
    return Step.objects.filter(session_id=session_id)


def _settings_in(model: Any) -> Any:
    return prepared_objects(lambda session_id: model.objects.filter(step__session_id=session_id))


_SETTINGS: dict[str, Any] = {
    Step.Kind.GAME: _settings_in(GamePlan),
    Step.Kind.QUIZ: _settings_in(Quiz),
    Step.Kind.PRACTICE: _settings_in(WarmUp),
}


def latest_tables(step: Step) -> list[SeatedTable]:
    """Each table's latest round."""
    tables = {table.number: table for table in _tables(step.pk)}.values()
    seats = defaultdict(list)
    for seat in _seats(step.pk):
        seats[seat.table_id].append(seat)
    for table in tables:
        for seat in seats[table.pk]:
            Seat.table.field.set_cached_value(seat, table)
    return [SeatedTable(table, seats[table.pk]) for table in tables]


@prepared_objects
def _tables(step_id: int) -> QuerySet[Table]:
    return Table.objects.filter(step_id=step_id)


@prepared_objects
def _seats(step_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table__step_id=step_id).select_related("enrollment")


def rarities_in(session: Session) -> Rarities:
    rows = _rarities(session.school_class_id, session.opened_at)
    return Rarities(*rows[0]) if rows else Rarities()


@prepared_rows
def _rarities(class_id: int, since: datetime) -> QuerySet[SchoolClass, Any]:
    return SchoolClass.objects.filter(pk=class_id).values_list(
        Exists(JoinRequest.objects.filter(school_class_id=class_id, enrollment=None)),
        Exists(ClassWord.objects.filter(school_class_id=class_id, allowed=False)),
        Exists(Pair.objects.filter(first__school_class_id=class_id)),
        Exists(Enrollment.objects.filter(school_class_id=class_id, removed_at__gte=since)),
    )
