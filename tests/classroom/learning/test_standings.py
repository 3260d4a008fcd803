import pytest

from classroom.learning.estimates import Status
from classroom.learning.selectors import wants_hints
from classroom.learning.standings import needs_help
from geography.facts import Skill, facts_about

OHIO = "capital:OH"


@pytest.mark.parametrize(
    ("marks", "how", "status"),
    [
        ([], {}, Status.TOO_LITTLE_EVIDENCE),
        ([True], {}, Status.KNOWN),
        ([True], {"choices": 2}, Status.TOO_LITTLE_EVIDENCE),
        ([True], {"choices": 4}, Status.LEARNING),
        ([True, True], {"choices": 4}, Status.KNOWN),
        ([False], {}, Status.LEARNING),
        ([False, False], {}, Status.NEEDS_HELP),
        ([True, True, False], {}, Status.LEARNING),
        ([True] * 5, {"hinted": True}, Status.TOO_LITTLE_EVIDENCE),
        ([False, False], {"source": "missed-match"}, Status.TOO_LITTLE_EVIDENCE),
    ],
)
def test_status(child, marks, how, status):
    for mark in marks:
        child.answers(OHIO, mark, **how)
    assert child.standing("OH").status == status


def test_a_statehood_claim_says_less_than_a_statehood_question(child):
    child.answers("statehood:OH", source="claim")
    child.answers("statehood:TX", source="quiz")
    assert child.standing("OH", Skill.STATEHOOD).status == Status.TOO_LITTLE_EVIDENCE
    assert child.standing("TX", Skill.STATEHOOD).status == Status.KNOWN


def test_needs_help_clears_once_the_child_succeeds(child, classmate):
    codes = ["OH", "IL", "TX"]
    for fact in facts_about(Skill.CAPITAL, codes) * 5:
        child.answers(fact, False)
    assert {child.standing(code).status for code in codes} == {Status.NEEDS_HELP}
    assert wants_hints([child.pk, classmate.pk], Skill.CAPITAL) == {child.pk}
    assert wants_hints([child.pk], Skill.BORDER) == set()

    for fact in facts_about(Skill.CAPITAL, codes):
        child.answers(fact, hinted=True)
    assert needs_help(child.knowledge, Skill.CAPITAL)

    for fact in facts_about(Skill.CAPITAL, codes):
        child.answers(fact, choices=4)
    assert {child.standing(code).status for code in codes} == {Status.LEARNING}
    assert not needs_help(child.knowledge, Skill.CAPITAL)


def test_success_on_other_facts_also_clears_needs_help(child):
    for fact in facts_about(Skill.CAPITAL, ["OH", "IL", "TX", "UT", "WY", "ME", "NY", "NJ"]):
        child.answers(fact, False)
    for fact in facts_about(Skill.CAPITAL, ["CA", "OR", "WA", "NV", "AZ", "NM"]):
        assert needs_help(child.knowledge, Skill.CAPITAL)
        child.answers(fact)
    assert not needs_help(child.knowledge, Skill.CAPITAL)


def test_repeating_an_answer_just_seen_is_not_mastery(child):
    child.answers(OHIO, False)
    for _ in range(3):
        child.answers(OHIO, after=4)
    assert child.knowledge[OHIO].recall > 0.9
    assert child.standing("OH").mastery < 0.1
    assert child.standing("OH").status == Status.LEARNING


def test_mastery_holds_all_day_and_fades_over_weeks(child):
    child.answers(OHIO)
    at_first = child.standing("OH")
    child.wait(hours=8)
    assert child.standing("OH") == at_first
    assert not child.knowledge[OHIO].due
    child.wait(days=30)
    assert child.standing("OH").mastery < at_first.mastery
    assert child.standing("OH").status == Status.LEARNING
    assert child.knowledge[OHIO].due
