"""The next question: the learner model picks the fact, and this picks how to ask it."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from classroom.activities.practice.models import Drill
from classroom.activities.practice.topics import BASIC_SKILLS, Topic
from classroom.learning.selectors import confused_with, has_had_right, next_fact
from games.engine.dice import Dice
from geography.facts import Skill, facts_about, parse_fact
from geography.questions import Kind, Mode, Question, make_border_question, make_question
from geography.questions.kinds import answers_itself

# For variety, one side question in this many may be about a skill that the game does not use.
VARIETY_EVERY = 5


def choose_question(drill: Drill, topic: Topic, just_shown: Collection[str] = ()) -> Question:
    """Avoid the `just_shown` states, since the feedback on screen could give the answer away."""
    dice = Dice(drill.seed).fork(drill.number)
    varied = drill.is_side and drill.number % VARIETY_EVERY == 0
    skills = BASIC_SKILLS if varied else topic.skills
    # Alaska and Hawaii have no borders to ask about.
    skills = tuple(skill for skill in skills if _facts(skill, topic.states))
    skill = dice.pick(skills or [Skill.CAPITAL], "skill")
    states_of = _facts(skill, topic.states)
    facts, shown = list(states_of), set(just_shown)
    avoid = {fact for fact, codes in states_of.items() if not shown.isdisjoint(codes)}
    if drill.student:
        fact = next_fact(drill.student, facts, avoid)
        confused = confused_with(drill.student, fact)
    else:
        fact, confused = dice.pick([f for f in facts if f not in avoid] or facts, "fact"), []

    codes = states_of[fact]
    code = dice.pick([code for code in codes if code in topic.states], "state")
    if skill is Skill.BORDER and (drill.is_side or dice.chance(0.5, "one tap")):
        (neighbor,) = set(codes) - {code}
        return make_border_question(code, neighbor, dice.seed, confused)
    kind = dice.pick(_kinds(skill, code), "kind")
    return make_question(
        kind, code, dice.pick(_modes(drill, kind, fact), "mode"), dice.seed, confused
    )


def suits(drill: Drill, topic: Topic) -> bool:
    """Whether the open question could have been chosen for this topic."""
    if not drill.stored_question:
        return False
    question = drill.question
    skills = {*topic.skills, *(BASIC_SKILLS if drill.is_side else ())}
    fell_back = not any(_facts(skill, topic.states) for skill in topic.skills)
    return question.code in topic.states and (question.kind.skill in skills or fell_back)


@lru_cache(maxsize=256)
def _facts(skill: Skill, states: tuple[str, ...]) -> Mapping[str, tuple[str, ...]]:
    """Each fact, with the states that it is about."""
    return {fact: parse_fact(fact)[1] for fact in facts_about(skill, states)}


def _kinds(skill: Skill, code: str) -> list[Kind]:
    return [kind for kind in Kind if kind.skill is skill and not answers_itself(kind, code)]


def _modes(drill: Drill, kind: Kind, fact: str) -> Sequence[Mode]:
    """Side questions take one tap. A child types an answer only after getting that fact right."""
    if drill.is_side or drill.student_id is None:
        return [Mode.CHOICE]
    if has_had_right(drill.student_id, fact):
        return [mode for mode in kind.modes if mode is not Mode.CHOICE] or kind.modes
    return [mode for mode in kind.modes if mode is not Mode.TYPED]
