from itertools import combinations

from classroom.learning.estimates import Status, is_learnable
from classroom.learning.mistakes import MOST_KEPT
from classroom.learning.models import Memory
from classroom.learning.selectors import confused_with, confusions, skills_met
from classroom.learning.services import record
from classroom.learning.standings import facts_known
from geography.atlas import load_atlas
from geography.facts import Skill, border_fact
from tests.factories.learning import ObservationFactory


def pick(child, code, neighbor, picked=None):
    """Asked which one touches `code`, and stored as the real marking stores it."""
    answer = "" if picked else neighbor
    child.answers(border_fact(code, neighbor), not picked, answer=answer, choices=4)
    if picked:
        child.answers(border_fact(code, picked), False, after=0, answer=picked, choices=4)


def status(child, code):
    return child.standing(code, Skill.BORDER).status


def test_false_borders_add_no_rows_and_are_all_counted(child):
    pairs = [p for p in combinations(load_atlas(), 2) if not is_learnable(border_fact(*p))]
    record(
        ObservationFactory.build(
            student=child.student, fact=border_fact(*pair), answer=pair[1], correct=False
        )
        for pair in pairs
    )
    assert not Memory.objects.exists()
    records = child.knowledge.asked_about.values()
    assert len(records) <= 50
    assert max(len(each.mistakes) for each in records) == MOST_KEPT
    assert child.knowledge.marks(Skill.BORDER) == (0, len(pairs))
    assert skills_met([child.pk]) == [Skill.BORDER]


def test_one_wrong_pick_is_one_miss_and_only_for_the_state_asked_about(child):
    pick(child, "OH", "PA", picked="IA")
    assert status(child, "OH") == Status.LEARNING
    pick(child, "OH", "PA", picked="IA")
    assert status(child, "OH") == Status.NEEDS_HELP
    assert status(child, "IA") == status(child, "PA") == Status.TOO_LITTLE_EVIDENCE
    pick(child, "OH", "KY")
    assert status(child, "OH") == Status.LEARNING


def test_two_wrong_ticks_in_one_question_are_one_miss(child):
    child.answers("border:IA-OH", False, answer="IA", choices=2)
    child.answers("border:NY-OH", False, answer="NY", choices=2, after=0)
    child.answers("border:OH-PA", answer="PA", choices=2, after=0)
    assert child.knowledge.asked_about["OH"].misses == 1


def test_a_state_is_known_with_half_its_borders_and_no_miss(child):
    for neighbor in ("PA", "KY", "IN") * 2:
        assert status(child, "OH") != Status.KNOWN
        pick(child, "OH", neighbor)
    assert status(child, "OH") == Status.KNOWN
    pick(child, "OH", "MI", picked="IA")
    assert status(child, "OH") == Status.LEARNING


def test_a_false_border_stands_until_the_child_turns_it_down(child):
    pick(child, "OH", "PA", picked="IA")
    child.answers("border:OH-PA", answer="PA", choices=4, source="claim")
    assert confused_with(child.student, "border:KY-OH") == ["IA"]
    pick(child, "OH", "PA")
    assert confusions([child.pk]) == []

    pick(child, "OH", "PA", picked="IA")
    child.answers("border:IA-OH", answer="OH", choices=2)
    assert confusions([child.pk]) == []


def test_alaska_is_known_by_turning_down_false_borders(child):
    for other in ("WA", "OR"):
        child.answers(border_fact("AK", other), answer=other, choices=2)
    assert facts_known(child.knowledge) == 0
    assert status(child, "AK") == Status.KNOWN
    assert status(child, "WA") == Status.TOO_LITTLE_EVIDENCE
