import pytest

from benchmarks import beginner
from benchmarks.beginner_lesson import lessons
from benchmarks.beginner_lesson.child import DAY, Child
from benchmarks.beginner_lesson.measuring import one_lesson
from classroom.activities.cards.tables import plans
from classroom.learning.models import Observation
from games.engine.options import Preset
from geography.atlas import load_atlas
from geography.facts import capital_fact


def test_the_child_starts_with_five_capitals_and_keeps_them():
    child = Child("any")
    assert sum(child.chance_of_recall(capital_fact(code), 99 * DAY) for code in load_atlas()) == 5


@pytest.mark.django_db
def test_a_short_lesson_goes_through_every_step(monkeypatch):
    monkeypatch.setattr(lessons, "LEARN_SECONDS", 100)
    monkeypatch.setitem(plans.CLOCK_MINUTES, Preset.LESSON, 2)
    figures = one_lesson(4, 2, beginner.parse([]).seed, is_old=False)
    sources = set(Observation.objects.values_list("source", flat=True))
    assert sources >= {"shown", "learn", "claim", "side", "quiz"}
    assert len(figures.wins) == 2
    assert min(figures.times_asked) > 1
