import json
from dataclasses import fields

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.codec import NOTICES, decode_move, decode_setup, encode_move, encode_setup
from games.engine.errors import MalformedMoveError, SetupError
from games.engine.moves import AllowWord, Bell, ChangeAids, Halt
from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.americana import Spell

SPELL = {"kind": "spell", "word": 3, "cards": "IA OH", "letters": "IO"}
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
SETUP = GAMES["capitals"].new_setup(
    2, "seed", {"focus": ["CT", "MA", "ME", "NH", "RI", "VT"]}, [Aids(hints=True), Aids()], ["Taos"]
)


def test_a_move_is_read_from_a_form():
    form = QueryDict("csrfmiddlewaretoken=x&kind=spell&word=3&cards=IA+OH&letters=IO")
    assert decode_move([Spell], form) == Spell(3, "IA OH", "IO")
    assert encode_move(Spell(3, "IA OH", "IO")) == SPELL


@pytest.mark.parametrize(
    "notice", [Bell(), Halt(), AllowWord("Moon\u00a0Pie"), ChangeAids(1, True, False)]
)
def test_a_notice_is_stored_but_is_no_move_of_a_seat(notice):
    assert decode_move(NOTICES, encode_move(notice)) == notice
    for game in GAMES.values():
        with pytest.raises(MalformedMoveError, match="unknown-move"):
            decode_move(game.rules().moves, encode_move(notice))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("word", value) for value in (True, 1.0, "", "1.5", "²", "1\n", "9" * 5000, 10**30)),
        *(("cards", value) for value in (7, None, ["IA"], "A" * 121, "I\x00A", "\ud800")),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_bad_field_is_named(field, value):
    with pytest.raises(MalformedMoveError) as caught:
        decode_move([Spell], SPELL | {field: value})
    assert (caught.value.code, caught.value.details) == ("bad-field", {"field": field})


def test_a_missing_field_is_named():
    with pytest.raises(MalformedMoveError) as caught:
        decode_move([Spell], {"kind": "spell"})
    assert (caught.value.code, caught.value.details) == ("missing-field", {"field": "word"})


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_data_is_a_move_that_survives_json_or_is_malformed(key, data):
    kinds = (*GAMES[key].rules().moves, *NOTICES)
    kind = data.draw(st.sampled_from(kinds))
    shape = {"kind": st.just(kind.kind), **{field.name: st.text() | JUNK for field in fields(kind)}}
    try:
        move = decode_move(kinds, data.draw(st.fixed_dictionaries(shape) | JUNK))
    except MalformedMoveError:
        return
    assert decode_move(kinds, json.loads(json.dumps(encode_move(move)))) == move


def test_a_setup_survives_json():
    assert decode_setup(json.loads(json.dumps(encode_setup(SETUP)))) == SETUP


@pytest.mark.parametrize(
    "damage",
    [
        {"seats": True},
        {"seed": None},
        {"options": {"focus": [1]}},
        {"options": {"target": "9"}},
        {"aids": [{"hints": 1}]},
        {"added_words": "Taos"},
    ],
    ids=str,
)
def test_a_damaged_setup_names_the_field(damage):
    with pytest.raises(SetupError) as caught:
        decode_setup(encode_setup(SETUP) | damage)
    assert (caught.value.code, [caught.value.details["field"]]) == ("malformed-setup", [*damage])
