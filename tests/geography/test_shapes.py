import re
from functools import cache
from itertools import accumulate, combinations, pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from geography.atlas import load_atlas
from geography.shapes import (
    MAP_SPRITE,
    MAP_VIEW_BOX,
    SHAPES_DIR,
    SILHOUETTE_SPRITE,
    load_card_maps,
    load_shapes,
    load_true_shapes,
)

ATLAS = load_atlas()


@cache
def elements(sprite):
    return {node.get("id"): node for node in ElementTree.parse(finders.find(sprite)).iter()}


def rings(name):
    """The corners of a path of the national map."""
    for ring in elements(MAP_SPRITE)[name].get("d").split("M")[1:]:
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", ring)]
        yield list(zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True))


def corners(name):
    return [corner for ring in rings(name) for corner in ring]


def is_on(name, point):
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for ring in rings(name)
        for (x1, y1), (x2, y2) in pairwise([*ring, ring[0]])
    )
    return crossings % 2 == 1


def holds(box, point):
    return box.x <= point[0] <= box.x + box.width and box.y <= point[1] <= box.y + box.height


def box_corners(box):
    return [(x, y) for x in (box.x, box.x + box.width) for y in (box.y, box.y + box.height)]


def test_every_state_is_drawn_in_both_sprites():
    assert list(load_shapes()) == list(load_card_maps()) == list(ATLAS)
    assert {*ATLAS, "nation", "states", "mainland", "abroad"} <= set(elements(MAP_SPRITE))
    drawings = {code + kind for code in ATLAS for kind in ("", "-alone", "-surrounded")}
    assert drawings <= set(elements(SILHOUETTE_SPRITE))


def test_the_national_map_leaves_its_paint_to_css():
    attributes = {name for node in elements(MAP_SPRITE).values() for name in node.attrib}
    assert attributes == {"id", "d"}


@pytest.mark.parametrize(
    ("name", "shape"),
    [*load_shapes().items(), *((f"{c}-true", s) for c, s in load_true_shapes().items())],
)
def test_a_states_points_agree_with_its_outline(name, shape):
    assert is_on(name, shape.label)
    assert is_on(name, shape.capital) or min(dist(shape.capital, c) for c in corners(name)) < 3
    xs, ys = zip(*corners(name), strict=True)
    assert shape.box == pytest.approx(
        (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), abs=2.5
    )


def test_callouts_are_clear_of_land_and_of_each_other():
    chips = {code: s.callout_box for code, s in load_shapes().items() if s.callout}
    assert set(chips) == {"VT", "NH", "MA", "RI", "CT", "NJ", "DE", "MD", "HI"}
    coast = corners("nation")
    for code, chip in chips.items():
        assert (chip.width, chip.height) == (74, 44)
        assert not any(holds(chip, corner) for corner in coast), code
        assert not any(is_on("nation", corner) for corner in box_corners(chip)), code
    for one, other in combinations(chips.values(), 2):
        assert not any(holds(one, corner) for corner in box_corners(other))


def test_the_view_box_holds_every_state_and_callout():
    boxes = [box for s in load_shapes().values() for box in (s.box, s.callout_box) if box]
    assert all(holds(MAP_VIEW_BOX, corner) for box in boxes for corner in box_corners(box))


@pytest.mark.parametrize("state", ATLAS.values(), ids=ATLAS)
def test_a_card_names_all_that_the_atlas_puts_around_its_state(state):
    card = load_card_maps()[state.code]
    expected = [*(ATLAS[code].name for code in state.neighbors), *state.surroundings]
    assert [label.name for label in card.surrounded.around] == expected
    assert card.alone.around == ()
    assert " ".join(card.alone.capital.lines) == state.capital
    assert " ".join(card.surrounded.capital.lines) == state.capital


@pytest.mark.parametrize(
    ("code", "north_to_south"),
    [
        ("OH", ["Canada", "Lake Erie", "Kentucky"]),
        ("PA", ["Canada", "Lake Erie", "Ohio", "West Virginia"]),
        ("MO", ["Iowa", "Kansas", "Arkansas"]),
        ("NY", ["Vermont", "Massachusetts", "Connecticut", "Atlantic Ocean"]),
        ("AK", ["Arctic Ocean", "Canada", "Pacific Ocean"]),
    ],
)
def test_names_run_north_to_south(code, north_to_south):
    labels = sorted(load_card_maps()[code].surrounded.around, key=lambda label: label.center.y)
    assert [label.name for label in labels if label.name in north_to_south] == north_to_south


@pytest.mark.parametrize(
    ("code", "west_to_east"),
    [
        ("TN", ["Arkansas", "Mississippi", "Alabama", "Georgia", "North Carolina"]),
        ("KY", ["Missouri", "Indiana", "Ohio", "West Virginia"]),
        ("MI", ["Wisconsin", "Lake Michigan", "Lake Huron"]),
        ("CO", ["Arizona", "New Mexico", "Oklahoma"]),
    ],
)
def test_names_run_west_to_east(code, west_to_east):
    labels = sorted(load_card_maps()[code].surrounded.around, key=lambda label: label.center.x)
    assert [label.name for label in labels if label.name in west_to_east] == west_to_east


def test_lake_erie_is_named_between_ohio_and_canada():
    card = load_card_maps()["OH"].surrounded
    at = {label.name: label.center for label in card.around}
    assert dist(card.star, at["Lake Erie"]) < dist(card.star, at["Canada"])


def test_the_outlines_ship_with_their_notice():
    assert "Michael Bostock" in (SHAPES_DIR / "LICENSE-us-atlas.txt").read_text()
