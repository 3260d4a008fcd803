import pytest

from classroom.activities.learn.selectors import open_question
from classroom.learning.hooks.selectors import states_shown_to
from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.selectors import collection_of, levels_of
from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from geography.questions import Mode
from tests.classroom.activities.learn.laptop import Laptop
from tests.factories.learning import ObservationFactory
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def child():
    child = EnrollmentFactory()
    start_studying(child.school_class, built_in_set("northeast"))
    return child


def test_reading_a_card_and_leaving_does_not_make_its_capital_known(child):
    laptop = Laptop(child)
    laptop.open()
    code = laptop.turn.code
    ObservationFactory(student=child.student, fact=f"capital:{code}", choices=0)
    assert levels_of(child.student_id)[code] < Level.KNOWN
    assert not collection_of(child.student_id)
    assert not states_shown_to(child.student)


def test_fewer_choices_offers_only_states_that_were_met(child):
    child.student.fewer_choices = True
    child.student.save()
    laptop = Laptop(child)
    laptop.go_to_a_question(Mode.MAP)
    while laptop.turn.mode is Mode.MAP:
        assert set(open_question(laptop.current).options) <= set(laptop.current.round.familiar)
        laptop.go_on()
