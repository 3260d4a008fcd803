from datetime import UTC, datetime, timedelta

import pytest

from classroom.learning.selectors import knowledge
from classroom.learning.standings import standings
from geography.facts import Skill
from tests.factories.learning import ObservationFactory
from tests.factories.people import StudentFactory


class Child:
    """A student with a clock of their own."""

    def __init__(self):
        self.student = StudentFactory()
        self.pk = self.student.pk
        self.now = datetime(2026, 9, 1, 9, tzinfo=UTC)

    def wait(self, **time):
        self.now += timedelta(**time)

    def answers(self, fact, correct=True, after=300, **fields):
        self.wait(seconds=after)
        ObservationFactory(
            student=self.student, fact=fact, correct=correct, observed_at=self.now, **fields
        )

    @property
    def knowledge(self):
        return knowledge([self.pk], self.now)[self.pk]

    def standing(self, code, skill=Skill.CAPITAL):
        return standings(self.knowledge, skill)[code]


@pytest.fixture
def child(db):
    return Child()


@pytest.fixture
def classmate(db):
    return Child()
