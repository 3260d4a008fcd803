from collections.abc import Collection, Set
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict

from classroom.activities.practice.choosing import choose_question, suits
from classroom.activities.practice.models import Drill
from classroom.activities.practice.readable import is_readable, states_on_map
from classroom.activities.practice.selectors import lesson_is_under_way
from classroom.activities.practice.topics import Topic
from classroom.learning.models import Observation
from classroom.learning.questions.narrowing import narrowed
from classroom.learning.questions.observations import observations_for
from classroom.learning.questions.responses import read_response
from classroom.learning.rewards.selectors import Gain, gain_from
from classroom.learning.services import record
from classroom.learning.sightings import record_sightings
from classroom.lessons.selectors import running_step_of
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import Enrollment
from classroom.web.db.reads import prepared_objects
from classroom.web.db.writes import update
from geography.atlas import load_atlas
from geography.questions import Mark, Question, mark

Player = Enrollment | Teacher


class LessonEndedError(Exception):
    """A side answer came after the end of the lesson in which it was asked."""


@dataclass(frozen=True, slots=True)
class Answered:
    question: Question
    mark: Mark
    beat_best: bool
    gain: Gain


@transaction.atomic
def open_drill(player: Player, source: str, topic: Topic) -> Drill:
    """The player's drill. Its question stays the same until it is answered or the topic changes."""
    drill = _locked_drill(player, source)
    in_lesson = drill.is_side and isinstance(player, Enrollment) and lesson_is_under_way(player)
    if in_lesson != drill.asked_in_lesson:
        drill.asked_in_lesson = in_lesson
        update(drill, ("asked_in_lesson",))
    if not suits(drill, topic):
        _ask_next(drill, topic)
    elif _as_offered(drill, topic, drill.question_in_full) != drill.question:
        # "Fewer choices" was turned on or off. A new number makes us ignore an answer that was
        # picked from the old options.
        drill.number += 1
        _ask(drill, topic, drill.question_in_full, drill.new_fact)
    return drill


@transaction.atomic
def answer(
    player: Player, source: str, topic: Topic, posted: QueryDict
) -> tuple[Drill, Answered | None]:
    """Mark the open question and open the next. Raises `BadResponse` or `LessonEndedError`.

    An answer to any other question, such as a second copy of this one, changes nothing.
    """
    drill = _locked_drill(player, source)
    step = None
    if isinstance(player, Enrollment):
        step = running_step_of(player)
        if drill.asked_in_lesson and not (step or lesson_is_under_way(player)):
            raise LessonEndedError
    if not drill.stored_question or posted.get("asked") != drill.key:
        return open_drill(player, source, topic), None
    question, shown = drill.question, set(posted.get("shown", "").split())
    response = read_response(question, posted)
    result, gain = mark(question, response), Gain()
    if isinstance(player, Enrollment):
        # An answer that comes after its step has ended counts for the child, and not in the
        # step's results: the teacher may already be reading those.
        seen = observations_for(player.student, question, result, source, step, response)
        for each in seen:
            # Repeating a fact that has just been shown proves nothing.
            each.hinted = drill.is_new or is_readable(each.fact, shown)
        gain = gain_from(record(seen))
    drill.asked_in_lesson |= drill.is_side and step is not None
    drill.streak = drill.streak + 1 if result.correct else 0
    beat_best = drill.streak > drill.best_streak
    drill.best_streak = max(drill.streak, drill.best_streak)
    _ask_next(drill, topic, _states_named(question, result) | states_on_map(shown), shown)
    return drill, Answered(question, result, beat_best, gain)


def record_new_fact(drill: Drill, child: Enrollment) -> None:
    """A child may read the new fact being served and never answer its question."""
    if drill.is_new:
        step = running_step_of(child)
        record_sightings(child.student, [drill.new_fact], Observation.Source.SHOWN, step)


def _locked_drill(player: Player, source: str) -> Drill:
    if isinstance(player, Teacher):
        return Drill.objects.select_for_update().get_or_create(tried_by=player, source=source)[0]
    lock_class(player.school_class_id)
    (drill,) = _locked_drills(player.student_id, source) or [
        Drill.objects.select_for_update().get_or_create(student=player.student, source=source)[0]
    ]
    drill.student = player.student
    return drill


@prepared_objects
def _locked_drills(student_id: int, source: str) -> QuerySet[Drill]:
    return Drill.objects.select_for_update().filter(student_id=student_id, source=source)


def _ask_next(
    drill: Drill, topic: Topic, just_shown: Collection[str] = (), on_screen: Set[str] = frozenset()
) -> None:
    drill.number += 1
    _ask(drill, topic, *choose_question(drill, topic, just_shown, on_screen))


def _ask(drill: Drill, topic: Topic, question: Question, new_fact: str) -> None:
    offered = _as_offered(drill, topic, question)
    in_full = {} if offered == question else {"in_full": question.to_dict()}
    drill.stored_question = (
        offered.to_dict() | in_full | ({"new_fact": new_fact} if new_fact else {})
    )
    update(drill, ("number", "stored_question", "asked_in_lesson", "streak", "best_streak"))


def _as_offered(drill: Drill, topic: Topic, question: Question) -> Question:
    if drill.student and drill.student.fewer_choices:
        return narrowed(question, f"{drill.seed}/{drill.number}", topic.among(question.code))
    return question


def _states_named(question: Question, result: Mark) -> set[str]:
    named = {question.code, *question.answers, *result.given}
    if question.kind.is_comparison:
        named.update(question.options)
    return {code for code, state in load_atlas().items() if named & {code, state.capital}}
