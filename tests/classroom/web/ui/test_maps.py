import random
from itertools import combinations, permutations
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from django.utils import translation

from classroom.web.ui.maps import FRAME
from geography.atlas import load_atlas

ATLAS = load_atlas()
TAG = Template("{% load maps %}{% fact_map states capital=capital %}")


def draw(*states, capital=False):
    return ElementTree.fromstring(TAG.render(Context({"states": states, "capital": capital})))


def filled(svg, kind):
    return [use.get("href").split("#")[1] for use in svg.findall(f".//use[@class='{kind}']")]


def names(svg):
    return [text.text for text in svg.iter("text")]


def test_one_state_is_filled_and_named_without_giving_away_its_capital():
    svg = draw("OH")
    assert (filled(svg, "first"), filled(svg, "near"), names(svg)) == (["OH"], [], ["Ohio"])
    assert svg.get("role") == "img"
    assert svg.get("aria-label") == "Map of Ohio in the United States."


def test_the_first_states_capital_is_starred_and_named():
    svg = draw("TX", "NV", capital=True)
    assert names(svg) == ["Austin", "Texas", "Nevada"]
    assert svg.find("path[@class='capital']") is not None
    assert svg.get("aria-label").endswith("A star marks Austin, the capital of Texas.")


def test_states_that_do_not_touch_show_the_first_ones_real_neighbors():
    svg = draw("OH", "IA")
    assert (filled(svg, "first"), filled(svg, "second")) == (["OH"], ["IA"])
    assert filled(svg, "near") == ["IN", "KY", "MI", "PA", "WV"]


@pytest.mark.parametrize(
    ("states", "label"),
    [
        (("OH", "IA"), "Map: Ohio does not touch Iowa."),
        (("UT", "NM"), "Map: Utah touches New Mexico."),
        (("MI", "MN"), "Map: Michigan and Minnesota meet only in water."),
        (("OH", "OH"), "Map of Ohio in the United States."),
    ],
)
def test_the_label_says_what_the_map_shows(states, label):
    assert draw(*states).get("aria-label") == label


def test_alaska_and_hawaii_are_where_they_really_lie():
    svg = draw("AK", "HI")
    assert filled(svg, "first") + filled(svg, "second") == ["AK-true", "HI-true"]


def test_a_state_too_small_to_see_is_ringed():
    assert len(draw("RI", "CA").findall("circle")) == 1
    assert draw("RI").findall("circle") == []


def test_names_stay_in_the_frame_and_off_each_other():
    lone = [(code,) for code in ATLAS]
    touching = [(code, other) for code, state in ATLAS.items() for other in state.neighbors]
    for states in lone + touching + random.Random(1).sample(list(permutations(ATLAS, 2)), 100):
        svg = draw(*states, capital=True)
        plates = [[int(r.get(k)) for k in ("x", "y", "width", "height")] for r in svg.iter("rect")]
        assert len(plates) == len(states) + 1
        for x, y, width, height in plates:
            assert 0 <= x <= FRAME.width - width, states
            assert 0 <= y <= FRAME.height - height, states
        for (x, y, w, h), (x2, y2, w2, h2) in combinations(plates, 2):
            assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y, states


def test_no_language_puts_a_decimal_comma_in_the_drawing():
    english = draw("OH", "IA").find("g").attrib
    with translation.override("de"):
        assert draw("OH", "IA").find("g").attrib == english


@pytest.mark.parametrize("states", [(), ("ZZ",), ("OH", "IA", "TX")])
def test_anything_but_one_or_two_states_is_refused(states):
    with pytest.raises(ValueError, match="one or two states"):
        draw(*states)
