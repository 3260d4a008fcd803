import pytest

from classroom.activities.cards.games.neighbors.maps import frame_around
from classroom.activities.cards.tables.boards.refusals import explain
from games.engine.errors import IllegalMoveError
from games.engine.setup import Aids
from games.rules.neighbors import Hint, Lay, SetDown, Stop
from geography.sets import built_in_sets
from geography.shapes import load_shapes
from tests.classroom.activities.cards.tables.reading import markup, read
from tests.games.tables import placed, play, rig, start

pytestmark = pytest.mark.django_db


def test_a_border_says_which_number_scored_and_that_a_hint_halved_it():
    match = rig(start("neighbors", hidden_neighbors=True), "AZ OH", "ME", table=placed("UT"))
    story = read(play(match, Hint("AZ"), Lay("AZ", "UT")), 0)
    assert story.startswith("You laid Arizona beside Utah. +24 The hint halves it.")
    published = rig(start("neighbors"), "AZ OH", "ME", table=placed("UT"))
    assert "+48 Its biggest number is statehood, 48." in read(play(published, Lay("AZ", "UT")), 0)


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


def on_a_set(states, **fields):
    return start("neighbors", hidden_neighbors=True, focus=tuple(states.split()), **fields)


def test_a_set_explains_a_finished_map_a_repeat_and_the_next_map():
    match = rig(on_a_set("AZ NM OK TX"), "TX NM-2 AZ-2", table=placed("AZ NM OK"))
    assert read(match, 0, "hand") == "Texas+28 New Mexico+24 Half Arizona+24 Half"
    assert "Finish the map +20" in read(match, 0, "table")
    story = read(play(match, Lay("TX", "OK"), Lay("NM-2", "TX"), Stop()), 0)
    assert "A new map starts from New Mexico." in story
    assert "You laid New Mexico beside Texas. +24 Already on the map: half points." in story
    assert "You finished the map! +20 5 points for each of its 4 states." in story


def test_hawaii_shows_and_explains_its_points_on_a_set():
    match = rig(on_a_set("CA HI NV OR"), "HI OR", table=placed("CA"))
    assert read(match, 0, "hand").startswith("Hawaii+25")
    assert "You set down Hawaii. +25 Hawaii needs no neighbor." in read(
        play(match, SetDown("HI")), 0
    )


def test_only_a_child_with_hints_sees_borders_and_everyone_sees_landmarks():
    match = on_a_set("AZ NM ME NH", aids=(Aids(hints=True), Aids()))
    helped, other = (markup(match, seat)["table"] for seat in (0, 1))
    assert "has-borders" in helped
    assert "has-borders" not in other
    for code in match.view(None).landmarks:
        assert f'id="piece-{code}" class="piece piece--landmark"' in other
    assert "Free to build on" in other


@pytest.mark.parametrize("key", ["northeast", "southeast", "midwest", "southwest", "west"])
def test_the_map_zooms_to_a_region_and_holds_all_of_it(key):
    states = built_in_sets()[key].states
    x, y, width, height = frame_around(tuple(states)).box
    assert width < 500
    for box in (load_shapes()[code].box for code in states):
        assert x <= box.x <= x + width - box.width
        assert y <= box.y <= y + height - box.height
