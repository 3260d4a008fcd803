from collections.abc import Sequence
from dataclasses import dataclass

from geography.answers import identify_city, identify_postal_code, identify_state
from geography.atlas import load_atlas
from geography.facts import border_fact, state_fact
from geography.questions.kinds import Kind, Mode, Question

Response = str | Sequence[str]
"""The option picked, the code of the state tapped or the text typed; or a sequence of options.

An empty response means "I don't know", or with `Question.pick_many` "none of these".
"""


@dataclass(frozen=True, slots=True)
class Evidence:
    """What an answer shows about one fact."""

    fact: str
    correct: bool
    answer: str
    """A city's name or a state's code, or "" for no real place. Of two states, the other one."""
    choices: int
    """How many answers were on offer: 0 if typed, 50 on the map, 2 for each box to tick."""


@dataclass(frozen=True, slots=True)
class Mark:
    correct: bool
    near_miss: bool
    """The right place, misspelled. That is correct unless spelling is strict."""
    right_answer: str
    """To be read: "Sacramento", "Ohio", "OH" or "Indiana, Kentucky". "" if no option is right."""
    given: tuple[str, ...]
    """What the response was taken to mean, in the terms of `Question.answers`."""
    evidence: tuple[Evidence, ...]


def mark(question: Question, response: Response, strict_spelling: bool = False) -> Mark:
    """Raises ValueError for a response that the question did not offer. Any text may be typed.

    Under strict spelling a near miss is not correct, but its evidence still says that the child
    knows the fact.
    """
    picked = (response,) if isinstance(response, str) else tuple(response)
    picked = tuple(dict.fromkeys(filter(None, picked)))
    if len(picked) > 1 and not question.pick_many:
        raise ValueError("This question takes one answer.")
    exact = True
    if question.mode is Mode.TYPED:
        picked, exact = _understand(question, "".join(picked))
    elif not set(picked) <= set(question.options or load_atlas()):
        raise ValueError("That answer was not on offer.")
    known = set(picked) == set(question.answers)
    near_miss = known and not exact
    return Mark(
        correct=known and not (near_miss and strict_spelling),
        near_miss=near_miss,
        right_answer=", ".join(label_of(question, answer) for answer in question.answers),
        given=picked,
        evidence=_evidence(question, picked, known),
    )


def label_of(question: Question, option: str) -> str:
    """How an option or an answer of this question reads."""
    return option if question.kind in (Kind.CAPITAL, Kind.POSTAL) else load_atlas()[option].name


def _understand(question: Question, text: str) -> tuple[tuple[str, ...], bool]:
    if question.kind is Kind.POSTAL:
        code = identify_postal_code(text)
        return ((code,) if code else ()), True
    if question.kind is Kind.CAPITAL:
        match = identify_city(text, question.code)
    elif question.kind is Kind.STATE_OF_CAPITAL:
        match = identify_state(text, load_atlas()[question.code].capital)
    else:
        match = identify_state(text)
    return ((match.state or match.name,), match.exact) if match else ((), True)


def _evidence(question: Question, picked: tuple[str, ...], known: bool) -> tuple[Evidence, ...]:
    code, answers = question.code, question.answers
    choices = len(load_atlas() if question.mode is Mode.MAP else question.options)
    if question.pick_many:
        return tuple(
            Evidence(border_fact(code, other), (other in picked) == (other in answers), other, 2)
            # Ticking nothing where something should be ticked is right about no state.
            for other in (question.options if picked or known else answers)
        )
    if question.kind is Kind.NEIGHBORS:
        return tuple(
            Evidence(border_fact(code, other), known, other if other in picked else "", choices)
            for other in dict.fromkeys((*answers, *picked))
        )
    answer = picked[0] if picked else ""
    if question.kind.is_comparison and picked:
        answer = next(option for option in question.options if option != code)
    return (Evidence(state_fact(question.kind.skill, code), known, answer, choices),)
