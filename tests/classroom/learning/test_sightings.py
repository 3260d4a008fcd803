import pytest

from classroom.learning.models import Memory, Observation
from classroom.learning.selectors import skills_met, typical_known
from classroom.learning.services import rebuild
from classroom.learning.sightings import record_sightings
from geography.facts import Skill

FACTS = ["capital:ME", "border:ME-NH"]


@pytest.fixture
def look(child, time_machine):
    def look(after):
        child.wait(seconds=after)
        time_machine.move_to(child.now, tick=False)
        record_sightings(child.student, FACTS, Observation.Source.SHOWN)

    return look


def memories():
    return [row | {"id": None} for row in Memory.objects.order_by("fact").values()]


def test_only_the_first_and_the_latest_look_are_kept(child, look):
    look(after=0)
    first = child.now
    for _ in range(10):
        look(after=30)
    times = Observation.objects.filter(fact="capital:ME").values_list("observed_at", flat=True)
    assert sorted(times) == [first, child.now]


def test_a_look_a_moment_after_another_writes_nothing(look):
    look(after=0)
    look(after=2)
    assert Observation.objects.count() == len(FACTS)


def test_the_rows_that_are_kept_rebuild_the_same_model(child, look):
    for correct in (False, True, True):
        for _ in range(3):
            look(after=40)
        child.answers("capital:ME", correct, after=20)
    look(after=10)
    look(after=10)
    before = memories()
    rebuild([child.pk])
    assert memories() == before
    assert Observation.objects.filter(hinted=False).count() == 3


def test_a_child_who_has_only_looked_has_not_begun_a_skill(child, classmate, look):
    classmate.answers("capital:OH")
    look(after=600)
    assert skills_met([child.pk]) == []
    assert typical_known([child.pk, classmate.pk]) == {Skill.CAPITAL: 1}
