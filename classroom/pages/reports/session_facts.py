"""What a session asked, by state and skill, and what to go over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from classroom.learning.counted import counted_in_lessons
from classroom.learning.marks import Tally
from classroom.learning.models import ANSWERS, Observation, state_asked_about
from classroom.learning.wording import confusion_of, truth_about
from geography.atlas import State, load_atlas
from geography.facts import Skill, border_fact, parse_fact, state_fact

FACTS_TO_TEACH = 6

Topic = tuple[Skill, str]
Mistake = tuple[str, str]
"""A fact and a wrong answer to it, for `confusion_of`."""


@dataclass(frozen=True)
class FactRow:
    """One state in one skill, however it was asked."""

    skill: Skill
    state: State
    answers: Tally
    children: int
    """How many children missed it."""
    mistakes: Counter[Mistake]

    @property
    def fact(self) -> str:
        return state_fact(self.skill, self.state.code)

    @property
    def truth(self) -> str:
        return truth_about(self.skill, self.state.code)

    @property
    def belief(self) -> str:
        """The usual mistake."""
        beliefs = (confusion_of(*mistake) for mistake, _times in self.mistakes.most_common())
        return next(filter(None, beliefs), "")


def fact_rows(observations: QuerySet[Observation]) -> list[FactRow]:
    """Most missed first. Each answer is in exactly one row."""
    answers = counted_in_lessons(observations).filter(ANSWERS)
    tallies: defaultdict[Topic, Tally] = defaultdict(Tally)
    alike = answers.values_list("fact", "answer", "asked_about", "correct").order_by()
    for fact, answer, asked_about, correct, count in alike.annotate(count=Count("pk")):
        tallies[_topic(fact, answer, asked_about)] += Tally(count * correct, count)

    missed: defaultdict[Topic, set[int]] = defaultdict(set)
    mistakes: defaultdict[Topic, Counter[Mistake]] = defaultdict(Counter)
    wrong = answers.filter(correct=False).order_by("pk")
    for student, fact, answer, asked_about, picked in wrong.values_list(
        "student_id", "fact", "answer", "asked_about", "picked"
    ):
        topic = _topic(fact, answer, asked_about)
        missed[topic].add(student)
        mistakes[topic].update(_mistakes(fact, answer, asked_about, picked))
    rows = [
        FactRow(topic[0], load_atlas()[topic[1]], tally, len(missed[topic]), mistakes[topic])
        for topic, tally in tallies.items()
    ]
    return sorted(rows, key=lambda r: (-r.children, r.answers.fraction, r.skill, r.state.code))


def to_teach(rows: Sequence[FactRow]) -> list[FactRow]:
    return [row for row in rows if row.children][:FACTS_TO_TEACH]


def states_by_skill(rows: Sequence[FactRow]) -> list[tuple[Skill, list[State]]]:
    """A session or a quiz is planned for one skill, so a mixed list offers one for each."""
    states = defaultdict(list)
    for row in rows:
        states[row.skill].append(row.state)
    return list(states.items())


def _topic(fact: str, answer: str, asked_about: str) -> Topic:
    return parse_fact(fact)[0], state_asked_about(fact, answer, asked_about)


def _mistakes(fact: str, answer: str, asked_about: str, picked: str) -> Iterator[Mistake]:
    """For a question about neighbors, each wrong state picked, or else a real one left out."""
    false = [code for code in picked.split() if code not in load_atlas()[asked_about].neighbors]
    for code in false:
        yield border_fact(asked_about, code), code
    if answer and not false:
        yield fact, answer
