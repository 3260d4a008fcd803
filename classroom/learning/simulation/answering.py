"""A made-up child answers real questions, which get the real marking."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from classroom.learning.models import Observation
from classroom.learning.questions.observations import observations_for
from classroom.learning.simulation.children import Child
from classroom.lessons.models import Step
from geography.atlas import load_atlas
from geography.facts import Skill, border_fact, facts_about, parse_fact, state_fact
from geography.questions import (
    Kind,
    Mark,
    Mode,
    Question,
    label_of,
    make_border_question,
    make_question,
    mark,
)

Source = Observation.Source
KINDS = {Skill.CAPITAL: Kind.CAPITAL, Skill.LOCATION: Kind.LOCATION, Skill.SHAPE: Kind.SILHOUETTE}
# Children share this many wordings of a question, which saves making one for every answer.
WORDINGS = 3


class Topic(NamedTuple):
    skill: Skill
    states: tuple[str, ...]


def drill(child: Child, topic: Topic, at: datetime, source: str, step: Step | None) -> None:
    """One practice or side question, on one of the topic's facts."""
    facts = _facts(topic)
    few = child.luck.sample(facts, min(len(facts), 12))
    fact = min(few, key=lambda fact: child.asking_order(fact, at))
    no_choices = source == Source.PRACTICE and child.luck.random() < 0.2 + 0.5 * child.talent
    code = child.luck.choice([code for code in parse_fact(fact)[1] if code in topic.states])
    question = _question(fact, code, topic.states, no_choices, child.luck.randrange(WORDINGS))
    answer(child, question, at, source, step)


def answer(
    child: Child, question: Question, at: datetime, source: str, step: Step | None
) -> tuple[tuple[str, ...], Mark, list[Observation]]:
    """The child responds, and then sees the right answer."""
    response = _respond(child, question, at)
    result = _mark(question, response)
    student = child.enrollment.student
    observations = observations_for(student, question, result, source, step, response)
    for observation in observations:
        observation.observed_at = at
        child.learn(observation.fact, at, missed=not observation.correct)
    child.observations += observations
    return response, result, observations


def _respond(child: Child, question: Question, at: datetime) -> tuple[str, ...]:
    luck, code = child.luck, question.code
    if question.pick_many:
        return tuple(
            other
            for other in question.options
            if (
                other in question.answers
                if child.recalls(border_fact(code, other), at)
                else luck.random() < (0.65 if other in question.answers else 0.3)
            )
        )
    (right,) = question.answers
    skill = question.kind.skill
    fact = border_fact(code, right) if skill is Skill.BORDER else state_fact(skill, code)
    if child.recalls(fact, at):
        return (_typed(child, label_of(question, right)) if question.mode is Mode.TYPED else right,)
    city = child.wrong_idea(fact) if question.kind is Kind.CAPITAL else None
    if city and (question.mode is Mode.TYPED or city in question.options):
        return (city,)
    if question.mode is Mode.CHOICE:
        # A child often recognizes a name that they could not have recalled.
        return (right if luck.random() < 0.3 * child.talent else luck.choice(question.options),)
    atlas = load_atlas()
    nearby = atlas[luck.choice((code, *atlas[code].neighbors))]
    if question.mode is Mode.MAP:
        return (nearby.code,)
    if luck.random() < 0.5:
        return ()
    return (nearby.capital if question.kind is Kind.CAPITAL else nearby.name,)


def _typed(child: Child, name: str) -> str:
    if len(name) < 8 or child.luck.random() > 0.25 - 0.2 * child.talent:
        return name
    dropped = child.luck.randrange(3, len(name) - 1)
    return name[:dropped] + name[dropped + 1 :]


@lru_cache(maxsize=32)
def _facts(topic: Topic) -> list[str]:
    return facts_about(topic.skill, topic.states)


@lru_cache(maxsize=2048)
def _question(
    fact: str, code: str, among: tuple[str, ...], no_choices: bool, wording: int
) -> Question:
    skill, codes = parse_fact(fact)
    if skill is Skill.BORDER:
        (neighbor,) = set(codes) - {code}
        return make_border_question(code, neighbor, wording, among=among)
    kind, mode = KINDS[skill], Mode.CHOICE
    if no_choices:
        mode = Mode.MAP if Mode.MAP in kind.modes else Mode.TYPED
    return make_question(kind, code, mode, wording, among=among)


_mark = lru_cache(maxsize=2048)(mark)
