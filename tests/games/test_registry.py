from dataclasses import replace

import pytest

from games.engine.errors import SetupError
from games.engine.options import Preset
from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.capitals import Capitals

SCATTERED = ("CT", "MA", "ME", "NH", "TX", "WA")


def error_of(key, options, seats=2, aids=()):
    with pytest.raises(SetupError) as caught:
        GAMES[key].new_setup(seats, "seed", options, aids)
    return caught.value


def error_under_first_rules(key, focus):
    with pytest.raises(SetupError) as caught:
        GAMES[key].check_setup(
            replace(GAMES[key].new_setup(2, "seed", {"focus": focus}), rules_version=1)
        )
    return caught.value


@pytest.mark.parametrize(
    ("key", "lesson"),
    [
        ("capitals", {"hidden_capitals", "capital_call"}),
        ("neighbors", {"hidden_capitals", "hidden_neighbors"}),
        ("americana", {"hidden_capitals", "word_bank"}),
    ],
)
def test_presets(key, lesson):
    def turned_on(preset):
        return {name: value for name, value in GAMES[key].preset(preset).items() if value}

    assert turned_on(Preset.PUBLISHED) == {"target": 1776}
    assert turned_on(Preset.LESSON) == {"target": 1776} | dict.fromkeys(lesson, True)
    assert GAMES[key].new_setup(2, "seed", {}).options == GAMES[key].preset(Preset.PUBLISHED)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"word_bank": True}, "unknown-option"),
        ({"target": 0}, "out-of-range"),
        ({"target": 1777}, "out-of-range"),
        ({"target": True}, "bad-option"),
        ({"capital_call": "no"}, "bad-option"),
        ({"focus": "OH"}, "bad-option"),
        ({"focus": SCATTERED[:3]}, "focus-too-small"),
        ({"focus": ("OH",) * 6}, "focus-too-small"),
        ({"focus": (*SCATTERED, "DC")}, "unknown-state"),
    ],
)
def test_bad_options(options, code):
    assert error_of("capitals", options).code == code


@pytest.mark.parametrize("key", GAMES)
def test_a_table_seats_two_to_six_or_ten(key):
    most = 10 if key == "made-in-the-usa" else 6
    assert {error_of(key, {}, seats).code for seats in (1, most + 1)} == {"seat-count"}


def test_aids_are_given_for_every_seat_or_for_none():
    assert error_of("capitals", {}, aids=[Aids()]).code == "aids-count"


def test_a_focus_needs_four_states_and_needed_six_under_the_first_rules():
    assert error_of("neighbors", {"focus": SCATTERED[:3]}).details == {"minimum": 4}
    assert error_under_first_rules("capitals", SCATTERED[:4]).details == {"minimum": 6}


def test_only_the_first_rules_of_build_the_country_need_a_connected_focus():
    assert GAMES["capitals"].check_options({"focus": SCATTERED}, 1)["focus"] == SCATTERED
    error = error_under_first_rules("neighbors", SCATTERED)
    assert (error.code, error.details) == ("focus-not-connected", {"states": "TX WA"})


def test_water_does_not_connect_a_focus():
    error = error_under_first_rules("neighbors", ("MI", "MN", "ND", "SD", "IA", "NE"))
    assert error.details == {"states": "MI"}


def test_older_rules_stay_beside_the_current_ones():
    old, new = Capitals(), Capitals()
    game = replace(GAMES["capitals"], versions={1: old, 2: new})
    assert (game.rules(), game.rules(1), game.new_setup(2, "seed", {}).rules_version) == (
        new,
        old,
        2,
    )
    with pytest.raises(SetupError, match="unknown-version"):
        game.rules(3)
