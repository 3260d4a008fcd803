from collections import Counter

import pytest

from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.capital_choices import capital_choices
from tests.games.tables import ATLAS


def setup(seed="test", **options):
    return GAMES["capitals"].new_setup(2, seed, options, (Aids(), Aids(fewer_choices=True)))


@pytest.mark.parametrize("focus", [(), ("AK", "HI", "ME", "TX"), tuple(ATLAS)[:12]])
def test_every_state_has_four_cities_and_two_of_them_with_the_aid(focus):
    for code in focus or ATLAS:
        four, two = (capital_choices(setup(focus=focus), code, seat) for seat in (0, 1))
        assert (len(set(four)), len(set(two))) == (4, 2)
        assert ATLAS[code].capital in two
        assert set(two) < set(four)
        capitals = {ATLAS[other].capital for other in focus or ATLAS}
        assert set(four) <= capitals | (set() if focus else {ATLAS[code].largest_city})


def test_the_wrong_cities_are_the_largest_one_and_the_neighbors_capitals():
    rest = set(capital_choices(setup(), "IL", 0)) - {"Springfield", "Chicago"}
    assert len(rest) == 2
    assert rest <= {ATLAS[code].capital for code in ATLAS["IL"].neighbors}


def test_the_right_city_has_no_favorite_position():
    positions = Counter(
        capital_choices(setup(str(seed)), code, 0).index(state.capital)
        for seed in range(16)
        for code, state in ATLAS.items()
    )
    assert all(160 < positions[position] < 240 for position in range(4))
