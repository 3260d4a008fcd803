import pytest

from classroom.activities.cards.tables.boards.refusals import explain
from games.engine.errors import IllegalMoveError
from games.rules.neighbors import Hint, Lay
from tests.classroom.activities.cards.tables.reading import read
from tests.games.tables import placed, play, rig, start

pytestmark = pytest.mark.django_db


def test_a_border_says_which_number_scored_and_that_a_hint_halved_it():
    match = rig(start("neighbors", hidden_neighbors=True), "AZ OH", "ME", table=placed("UT"))
    story = read(play(match, Hint("AZ"), Lay("AZ", "UT")), 0)
    assert story.startswith(
        "You laid Arizona beside Utah. +24 Its biggest number is statehood, 48. The hint halves it."
    )


def test_a_wrong_border_is_corrected_in_private():
    match = rig(start("neighbors"), "CO OH", "ME", table=placed("UT"))
    match = play(match, Lay("CO", "UT"), Lay("OH", "UT"))
    assert read(match, 0).startswith(
        "Ohio doesn’t touch Utah. "
        "Ohio touches Indiana, Kentucky, Michigan, Pennsylvania and West Virginia."
    )
    assert "Ohio" not in read(match, 1)


def test_a_refusal_names_the_states():
    error = IllegalMoveError("water-border", state="MI", beside="MN")
    assert explain(error, "neighbors").startswith("Michigan and Minnesota meet only in the water")
