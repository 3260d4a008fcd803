"""The demo class's Learn steps."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from classroom.activities.learn.models import LearnPlan
from classroom.activities.learn.rounds.planning import plan_round
from classroom.activities.learn.rounds.playing import after_answer, after_card, question_of
from classroom.activities.learn.rounds.state import Purpose, Round
from classroom.learning.hooks.services import showing_of
from classroom.learning.models import Observation
from classroom.learning.simulation.answering import answer
from classroom.learning.simulation.children import Child
from classroom.learning.simulation.simulator import Aim, Lesson, Simulator, register
from classroom.lessons.models import Step


@register
class LearnSteps(Simulator):
    kind = LearnPlan.STEP_KIND
    minutes = {Aim.INTRODUCE: 12}

    def hold(self, lesson: Lesson, step: Step, start: datetime, end: datetime) -> None:
        states = lesson.study.states
        with self.writing():
            LearnPlan.objects.create(step=step, states=list(states), follows_class=True)
        rounds = _rounds_that_meet(states, lesson.seed)
        for child in lesson.present:
            _go_through(rounds, child, step, start, end)


def _rounds_that_meet(states: Sequence[str], seed: str) -> list[Round]:
    """Planned as for a newcomer, since the learner model has not yet read the demo's answers."""
    rounds = []
    while states:
        rounds.append(plan_round(states, (), {}, (), f"{seed}/{len(states)}"))
        states = [code for code in states if code not in rounds[-1].new_states]
    return rounds


def _go_through(
    rounds: Sequence[Round], child: Child, step: Step, at: datetime, end: datetime
) -> None:
    for round_ in rounds:
        while turn := round_.turn:
            at += timedelta(seconds=turn.seconds * child.luck.uniform(0.7, 1.6))
            if at >= end:
                return
            if not turn.is_card:
                question = question_of(round_)
                _response, result, _rows = answer(
                    child, question, at, Observation.Source.LEARN, step
                )
                round_ = after_answer(round_, result.correct)
                continue
            # The card after a miss is left out: the miss has just shown the child that answer.
            if turn.purpose is Purpose.MEET:
                for sighting in showing_of(child.enrollment.student, turn.code, step):
                    sighting.observed_at = at
                    child.observations.append(sighting)
                    child.learn(sighting.fact, at)
            round_ = after_card(round_)
