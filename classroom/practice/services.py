from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.http import QueryDict

from classroom.accounts.models import Teacher
from classroom.asking.narrowing import narrowed
from classroom.asking.observations import observations_for
from classroom.asking.responses import read_response
from classroom.learning.services import record
from classroom.live import publish
from classroom.practice.choosing import choose_question, suits
from classroom.practice.models import Drill
from classroom.practice.readable import is_readable, states_on_map
from classroom.practice.topics import Topic
from classroom.rosters.locks import lock_classes
from classroom.rosters.models import Enrollment
from classroom.sessions.channels import lesson_channel
from classroom.sessions.selectors import open_session, running_step
from geography.atlas import load_atlas
from geography.questions import Mark, Question, mark

Player = Enrollment | Teacher


@dataclass(frozen=True, slots=True)
class Answered:
    question: Question
    mark: Mark
    beat_best: bool


@transaction.atomic
def open_drill(player: Player, source: str, topic: Topic) -> Drill:
    """The player's drill. Its question stays the same until it is answered or the topic changes."""
    drill = _locked_drill(player, source)
    if not suits(drill, topic):
        _ask_next(drill, topic)
    elif _as_offered(drill, drill.question) != drill.question:
        # Under a new number, so that an answer from the longer list counts for nothing.
        drill.number += 1
        _ask(drill, drill.question)
    return drill


@transaction.atomic
def answer(
    player: Player, source: str, topic: Topic, posted: QueryDict
) -> tuple[Drill, Answered | None]:
    """Mark the open question and open the next. Raises `BadResponse`.

    An answer to any other question, such as a second copy of this one, changes nothing.
    """
    drill = _locked_drill(player, source)
    if not drill.stored_question or posted.get("asked") != drill.key:
        return open_drill(player, source, topic), None
    question, shown = drill.question, posted.get("shown", "")
    result = mark(question, read_response(question, posted))
    if isinstance(player, Enrollment):
        session = open_session(player.school_class)
        seen = observations_for(player.student, question, result, source, running_step(session))
        for each in seen:
            each.hinted = is_readable(each.fact, shown)
        record(seen)
        if session:
            publish.refresh(lesson_channel(player.school_class_id))
    drill.streak = drill.streak + 1 if result.correct else 0
    beat_best = drill.streak > drill.best_streak
    drill.best_streak = max(drill.streak, drill.best_streak)
    _ask_next(drill, topic, _states_named(question, result) | states_on_map(shown))
    return drill, Answered(question, result, beat_best)


def _locked_drill(player: Player, source: str) -> Drill:
    drills = Drill.objects.select_for_update()
    if isinstance(player, Teacher):
        return drills.get_or_create(tried_by=player, source=source)[0]
    lock_classes(pk=player.school_class_id)
    drill, _ = drills.get_or_create(student=player.student, source=source)
    drill.student = player.student
    return drill


def _ask_next(drill: Drill, topic: Topic, just_shown: Collection[str] = ()) -> None:
    drill.number += 1
    _ask(drill, choose_question(drill, topic, just_shown))


def _ask(drill: Drill, question: Question) -> None:
    drill.stored_question = _as_offered(drill, question).to_dict()
    drill.save()


def _as_offered(drill: Drill, question: Question) -> Question:
    if drill.student and drill.student.fewer_choices:
        return narrowed(question, f"{drill.seed}/{drill.number}")
    return question


def _states_named(question: Question, result: Mark) -> set[str]:
    named = {question.code, *question.answers, *result.given}
    if question.kind.is_comparison:
        named.update(question.options)
    return {code for code, state in load_atlas().items() if named & {code, state.capital}}
