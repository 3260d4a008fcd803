from itertools import combinations
from math import dist

import pytest

from classroom.web.ui.framing import frame_around
from geography.sets import built_in_sets
from geography.shapes import Point, load_shapes

SETS = {key: each.states for key, each in built_in_sets().items()}
SETS |= {"two small": ("CT", "RI"), "far apart": ("HI", "RI"), "islands": ("HI",)}


@pytest.mark.parametrize("states", SETS.values(), ids=SETS)
def test_a_frame_holds_its_states_and_their_buttons_apart(states):
    frame, shapes = frame_around(states), [load_shapes()[code] for code in states]
    for x, y, width, height in (shape.box for shape in shapes):
        assert frame.holds(Point(x, y))
        assert frame.holds(Point(x + width, y + height))
    buttons, radius = list(filter(None, map(frame.button_for, shapes))), frame.button_radius
    for x, y in buttons:
        assert frame.holds(Point(x - radius, y - radius))
        assert frame.holds(Point(x + radius, y + radius))
    assert all(dist(one, other) >= 2 * radius for one, other in combinations(buttons, 2))


def test_zooming_in_leaves_only_the_smallest_states_with_a_button():
    def with_buttons(key):
        frame = frame_around(SETS[key])
        return {code for code in SETS["northeast"] if frame.button_for(load_shapes()[code])}

    assert with_buttons("northeast") == {"DE", "RI"}
    assert with_buttons("all") == {"CT", "DE", "MA", "MD", "NH", "NJ", "RI", "VT"}
