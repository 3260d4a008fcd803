import csv
import io

import pytest
from django.core.management import call_command

from geography.atlas import load_atlas
from geography.sets import CENSUS_KEYS, REGION_KEYS, built_in_sets, filled_out

ATLAS, SETS = load_atlas(), built_in_sets()


def test_the_five_regions_hold_every_state_once():
    assert [len(SETS[key].states) for key in REGION_KEYS] == [11, 12, 12, 4, 11]
    assert sorted(code for key in REGION_KEYS for code in SETS[key].states) == sorted(ATLAS)


def test_each_census_region_keeps_its_states_and_no_two_sets_look_alike():
    for region, key in CENSUS_KEYS.items():
        assert set(SETS[key].states) == {code for code in ATLAS if ATLAS[code].region == region}
    assert len({s.name for s in SETS.values()}) == len({s.states for s in SETS.values()}) == 9


def test_the_command_prints_every_set():
    out = io.StringIO()
    call_command("sets", stdout=out)
    header, *rows = csv.reader(out.getvalue().splitlines())
    assert header == ["key", "name", "states"]
    assert [row[0] for row in rows] == list(SETS)
    assert ["southwest", "Southwest", "AZ NM OK TX"] in rows
    assert ["northeast", "Northeast", "CT DE ME MD MA NH NJ NY PA RI VT"] in rows


def test_a_small_set_is_filled_out_with_the_states_beside_it():
    assert filled_out(["ME"], 4) == ("ME", "MA", "NH", "VT")
    assert filled_out(["TX", "ME", "WA", "OH", "HI"], 4) == ("HI", "ME", "OH", "TX", "WA")
    assert filled_out([], 4) == ()
    for code in ATLAS:
        filled = filled_out([code], 4)
        assert (len(filled), code in filled) == (4, True)


def test_an_unknown_state_is_named():
    with pytest.raises(ValueError, match="'DC' is not the postal code of a state"):
        filled_out(["MD", "DC"], 4)
