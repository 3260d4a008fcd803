import pytest

from classroom.learning.rewards.levels import Level, levels
from classroom.pages.reports.mastery import child_skill
from geography.facts import Skill


def ohio(child):
    return levels(child.knowledge)["OH"]


def test_being_shown_a_fact_is_met_and_no_more(child):
    assert ohio(child) is Level.NOT_MET
    for _ in range(5):
        child.answers("capital:OH", hinted=True)
    assert ohio(child) is Level.MET


def test_a_beginner_climbs_each_level_within_five_minutes(child):
    child.answers("capital:OH", hinted=True)
    child.answers("capital:OH", choices=4, after=20)
    assert ohio(child) is Level.GETTING_THERE
    child.answers("capital:OH", after=70)
    assert ohio(child) is Level.GETTING_THERE
    child.answers("capital:OH", after=180)
    assert ohio(child) is Level.KNOWN


@pytest.mark.parametrize(
    ("marks", "level"),
    [([False], Level.MET), ([True, False], Level.GETTING_THERE), ([True, False, False], Level.MET)],
)
def test_misses(child, marks, level):
    for correct in marks:
        child.answers("capital:OH", correct)
    assert ohio(child) is level


def test_a_faded_state_is_getting_there(child):
    child.answers("capital:OH")
    child.wait(days=400)
    assert ohio(child) is Level.GETTING_THERE


def test_only_the_skill_asked_for_raises_a_state_above_met(child):
    child.answers("location:OH")
    assert ohio(child) is Level.MET
    assert levels(child.knowledge, Skill.LOCATION)["OH"] is Level.KNOWN


def test_known_is_what_the_teachers_page_counts(child):
    child.answers("capital:OH")
    child.answers("capital:IA", choices=4)
    child.answers("capital:ME", hinted=True)
    child.answers("shape:TX")
    known = [code for code, level in levels(child.knowledge).items() if level is Level.KNOWN]
    spots = child_skill(child.knowledge, Skill.CAPITAL).spots
    assert known == [spot.state.code for spot in spots if spot.level == "known"] == ["OH"]
