"""A child who plays rounds with no database, and the learner model's view of them."""

from classroom.activities.learn.rounds.planning import SKILLS, plan_round
from classroom.activities.learn.rounds.playing import after_answer, after_card, question_of
from classroom.learning.estimates import Estimate, Moment
from classroom.learning.recall.forgetting import DAY
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.proof import Proof, next_proof
from classroom.learning.recall.state import Evidence
from classroom.learning.recall.update import next_trace
from geography.facts import state_fact


class Pupil:
    def __init__(self):
        self.now, self.shown, self.rounds = 1000 * DAY, set(), 0
        self._memories = {}

    def observe(self, fact, correct=True, choices=0, weight=1.0):
        before, proof, answers, right = self._memories.get(fact, (None, Proof(), 0, 0))
        evidence, fit = Evidence(self.now, correct, choices, weight), shipped().forgetting
        trace = next_trace(before, evidence, fit)
        proof = next_proof(proof, before, trace, evidence, int(self.now // DAY), fit)
        answers, right = answers + bool(weight), right + bool(weight and correct)
        self._memories[fact] = (trace, proof, answers, right)

    def already_knows(self, codes, skills=SKILLS):
        for code in codes:
            for skill in skills:
                self.observe(state_fact(skill, code))

    @property
    def model(self):
        moment = Moment(self.now, int(self.now // DAY), {})
        return {
            fact: Estimate(
                fact=fact,
                skill=fact.partition(":")[0],
                answers=answers,
                right=right,
                seen_at=trace.seen_at,
                trace="",
                moment=moment,
                **proof._asdict(),
            )
            for fact, (trace, proof, answers, right) in self._memories.items()
        }

    def plan(self, states, earlier=(), seed=""):
        return plan_round(states, earlier, self.model, self.shown, f"{seed}/{self.rounds}")

    def play(self, round_, is_right=lambda turn: True):
        """Returns the finished round. Fails on a question about something never shown."""
        self.rounds += 1
        while turn := round_.turn:
            self.now += turn.seconds
            percent = round_.percent_done
            if turn.is_card:
                self.shown.add(turn.code)
                for skill in SKILLS:
                    self.observe(state_fact(skill, turn.code), weight=0)
                round_ = after_card(round_)
            else:
                fact, correct = state_fact(turn.kind.skill, turn.code), is_right(turn)
                assert turn.code in self.shown or self.model[fact].known
                self.observe(fact, correct, len(question_of(round_).options))
                round_ = after_answer(round_, correct)
            assert round_.percent_done >= percent
        return round_
