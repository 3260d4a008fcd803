from classroom.activities.learn.models import CurrentRound
from classroom.learning.hooks.selectors import states_shown_to
from classroom.operations.privacy.selectors.holdings import sheets_on
from classroom.operations.privacy.services.children import erase_child
from classroom.operations.privacy.services.merging import merge_children
from tests.classroom.activities.learn.laptop import Laptop
from tests.factories.people import EnrollmentFactory


def test_the_export_has_the_round_so_far_and_calls_a_card_a_card(child, laptop):
    laptop.open()
    laptop.go_on()
    sheets = {sheet.key: str(list(sheet.rows())) for sheet in sheets_on(child.student)}
    assert "Maine: card shown." in sheets["learn"]
    assert "New Hampshire" not in sheets["learn"]
    assert sheets["answers"].count("Shown on a card (not counted)") == 3


def test_merging_two_records_keeps_one_round_and_every_card_shown(room, child, laptop):
    duplicate = Laptop(EnrollmentFactory(school_class=room))
    duplicate.go_to_a_question()
    laptop.open()
    merge_children(child, duplicate.child)
    assert CurrentRound.objects.get().student == child.student
    assert states_shown_to(child.student) == {"ME", "NH", "VT", "MA"}


def test_erasing_a_child_erases_their_round(child, laptop):
    laptop.go_to_a_question()
    erase_child(child.student)
    assert not CurrentRound.objects.exists()
