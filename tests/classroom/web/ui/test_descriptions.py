import pytest

from classroom.web.ui.descriptions import SURROUNDINGS, describe_figure, describe_spot
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, make_question

ATLAS = load_atlas()


def test_a_spot_is_told_by_its_place_size_and_neighbors():
    assert describe_spot("ME", "") == (
        "Northeast, northeast part. A mid-sized state. "
        "Next to it: New Hampshire, the Atlantic Ocean, Canada."
    )
    assert describe_figure("HI", "") == (
        "Far from the other states. A small state. "
        "Next to it: the Pacific Ocean. It touches 0 states."
    )


def test_no_spot_names_the_state_to_be_found_and_no_two_sound_alike():
    for state in ATLAS.values():
        spots = {describe_spot(code, f"Find {state.name} on the map.") for code in ATLAS}
        assert len(spots) == 50
        said = " ".join(spots)
        assert said.count(state.name) == (said.count("West Virginia") if state.code == "VA" else 0)


@pytest.mark.parametrize("kind", [Kind.LOCATION, Kind.SILHOUETTE])
def test_a_figure_names_no_choice_and_fits_only_the_right_one(kind):
    for code in ATLAS:
        for seed in range(5):
            options = make_question(kind, code, Mode.CHOICE, seed).options
            names = [ATLAS[option].name for option in options]
            said = [describe_figure(option, ", ".join(names)) for option in options]
            right = said[options.index(code)]
            assert said.count(right) == 1
            assert not any(f"{start} {name}" in right for name in names for start in ":,")


def test_every_sea_lake_and_country_can_be_translated():
    assert SURROUNDINGS.keys() == {name for s in ATLAS.values() for name in s.surroundings}
