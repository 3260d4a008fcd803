import pytest

from games.engine.errors import RecordError
from games.engine.moves import Bell
from games.record import MAX_MOVES, Record, decode_record, encode_record
from tests.games.tables import start

GOOD = encode_record(Record(start("capitals").setup, (Bell(),)))


def with_setup(**changes):
    return GOOD | {"setup": GOOD["setup"] | changes}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ([], "not-a-record"),
        ({"format": 1}, "not-a-record"),
        (GOOD | {"format": 2}, "unknown-version"),
        (GOOD | {"setup": []}, "malformed-setup"),
        (GOOD | {"moves": [{"kind": "bell"}] * (MAX_MOVES + 1)}, "too-many-moves"),
        (with_setup(game="chess"), "unknown-game"),
        (with_setup(rules_version=99), "unknown-version"),
        (with_setup(facts_version=99), "unknown-version"),
        (with_setup(words_version=0), "unknown-version"),
        (with_setup(seats=10**9), "seat-count"),
        (with_setup(seed="\ud800"), "malformed-setup"),
        (with_setup(options={"target": -1}), "out-of-range"),
        (
            with_setup(options={"focus": ["CT", "CT", "MA", "ME", "NH", "RI", "VT"]}),
            "malformed-setup",
        ),
    ],
)
def test_a_record_that_cannot_be_read_says_why(data, code):
    with pytest.raises(RecordError) as caught:
        decode_record(data)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("move", "reason"), [(7, "unknown-move"), ({"kind": "play", "card": "ZZ"}, "not-in-hand")]
)
def test_a_bad_move_is_given_by_its_number(move, reason):
    with pytest.raises(RecordError) as caught:
        decode_record(GOOD | {"moves": [*GOOD["moves"], move]}).replay()
    assert (caught.value.code, caught.value.details) == (
        "bad-move",
        {"number": 2, "reason": reason},
    )
