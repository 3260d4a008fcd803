"""A simulated child in Learn, in practice and in a quiz, through the product's own services."""

from collections.abc import Iterable

from django.http import QueryDict

from benchmarks.beginner_lesson.room import Pupil, Room, fact_of, form_for, response_to
from classroom.activities.learn import services as learn
from classroom.activities.learn.rounds.state import Purpose
from classroom.activities.learn.selectors import material_of, open_question, turn_key
from classroom.activities.practice import services as practice
from classroom.activities.practice.pacing import pause_ms
from classroom.activities.practice.topics import Topic
from classroom.activities.quizzes import services as quizzes
from classroom.activities.quizzes.models import Quiz
from classroom.learning.hooks.services import SKILLS_ON_A_CARD
from classroom.lessons.models import Step
from geography.facts import Skill, state_fact


def go_through_learn(room: Room, pupil: Pupil, step: Step, now: float, end: float) -> None:
    child, material = pupil.child, material_of(room.school_class, step)
    room.set_clock(now)
    current = learn.open_round(pupil.enrollment, material)
    while True:
        turn = current.round.turn
        if turn is None:
            act = "break"
        elif turn.is_card:
            act = "card" if turn.purpose is Purpose.MEET else "correction"
        else:
            act = turn.mode
        if (now := now + child.seconds_for(act)) > end:
            return
        room.set_clock(now)
        if turn is None:
            current = learn.open_round(pupil.enrollment, material)
            continue
        if turn.is_card:
            form = QueryDict(f"asked={turn_key(current)}")
            # The card after a miss is that miss's correction, which the child has already had.
            if turn.purpose is Purpose.MEET:
                for skill in SKILLS_ON_A_CARD:
                    sees = child.is_told if skill is Skill.CAPITAL else child.glimpses
                    sees(state_fact(skill, turn.code), now)
        else:
            question = open_question(current)
            form = form_for(question, response_to(question, child, now), asked=turn_key(current))
            child.after_question(fact_of(question), now)
        current, right = learn.take_turn(pupil.enrollment, material, form)
        now += child.seconds_for("praise") if right else 0


class Drilling:
    """Practice or side questions, which can be left and taken up again."""

    def __init__(self, room: Room, pupil: Pupil, source: str, topic: Topic, now: float) -> None:
        self._room, self._pupil, self._source, self._topic = room, pupil, source, topic
        room.set_clock(now)
        self._drill = practice.open_drill(pupil.enrollment, source, topic)
        self.take_up(now)

    def take_up(self, now: float) -> None:
        """Begin the open question afresh."""
        child = self._pupil.child
        reading = child.seconds_for("correction") if self._drill.is_new else 0
        self._answer_at = now + reading + child.seconds_for(self._drill.question.mode)

    def go_on_until(self, end: float, on_screen: Iterable[str] = ()) -> None:
        child = self._pupil.child
        while (now := self._answer_at) <= end:
            self._room.set_clock(now)
            drill, question = self._drill, self._drill.question
            if drill.is_new:
                child.is_told(drill.new_fact, now)
            response = response_to(question, child, now)
            form = form_for(question, response, asked=drill.key, shown=" ".join(on_screen))
            child.after_question(fact_of(question), now)
            self._drill, answered = practice.answer(
                self._pupil.enrollment, self._source, self._topic, form
            )
            is_right = answered.mark.correct
            # A hook or a prize does nothing for this child, but the page still stops for it.
            has_hook = not (is_right or self._room.is_old) and question.kind.skill is Skill.CAPITAL
            has_more = has_hook or (answered.gain.has_prize and not self._room.is_old)
            pause = (pause_ms(drill, answered.mark, has_more) or 0) / 1000
            self.take_up(
                now + max(pause, child.seconds_for("praise" if is_right else "correction"))
            )


def take_quiz(room: Room, pupil: Pupil, quiz: Quiz, now: float) -> None:
    """A quiz gives its answers only at the end."""
    child, guessed = pupil.child, []
    room.set_clock(now)
    attempt = quizzes.start(quiz, pupil.enrollment)
    for position in range(1, quiz.length + 1):
        question = attempt.question_at(position)
        now += child.seconds_for(question.mode)
        room.set_clock(now)
        quizzes.save_answer(attempt, position, response_to(question, child, now))
        if not child.can_answer(fact_of(question), now):
            guessed.append(fact_of(question))
        child.after_question(fact_of(question), now, is_told=False)
    for fact in guessed:
        now += child.seconds_for("correction")
        child.is_told(fact, now)
