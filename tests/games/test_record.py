import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.activities.cards.words.services import MAX_ALLOWED_PER_CLASS
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.dice import Dice
from games.engine.errors import RecordError
from games.engine.moves import AllowWord, Bell, Halt
from games.engine.setup import Aids
from games.management.commands.replay import PROBLEMS, explain
from games.record import (
    MAX_ADDED_WORDS,
    MAX_BYTES,
    MAX_MOVES,
    Record,
    decode_record,
    encode_record,
    read_record,
    write_record,
)
from games.registry import GAMES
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


FINISHED = Record(start("capitals").setup, (Halt(),), (0, 0))
TEXT = write_record(FINISHED).decode()


def code_of(content):
    with pytest.raises(RecordError) as caught:
        read_record(content).replay()
    return caught.value.code


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_saved_again_reads_the_same(encoding, newline):
    assert read_record(TEXT.replace("\n", newline).encode(encoding)) == FINISHED


BROKEN_FILES = {
    "too-large": b" " * MAX_BYTES + TEXT.encode(),
    "not-json": TEXT.encode()[:-9],
    "not-text": b"\x89PNG\r\n",
    "too-deep": b"[" * 100_000,
    "number-too-long": b'{"format": ' + b"9" * 100_000 + b"}",
    "not-a-record": b'{"format": 1e999}',
}


@pytest.mark.parametrize("code", BROKEN_FILES)
def test_a_broken_file_says_why(code):
    assert code_of(BROKEN_FILES[code]) == code


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (with_setup(seed="x" * 1000), "malformed-setup"),
        (with_setup(added_words=["YANKEE"] * 5000), "too-many-words"),
        (with_setup(added_words=["A" * 25]), "word-too-long"),
        (GOOD | {"moves": [{"kind": "allow-word", "word": "A" * 25}]}, "word-too-long"),
        (GOOD | {"moves": [{"kind": "allow-word", "word": "Y"}] * 5000}, "too-many-word-notices"),
        (GOOD | {"scores": [0]}, "malformed-scores"),
        (GOOD | {"scores": [0, True]}, "malformed-scores"),
        (GOOD | {"scores": [0, 0]}, "ends-early"),
        (encode_record(FINISHED) | {"scores": [0, 10]}, "scores-differ"),
    ],
)
def test_a_record_past_a_limit_or_at_odds_with_itself_says_why(data, code):
    assert code_of(json.dumps(data).encode()) == code


def test_a_class_can_add_no_more_words_than_a_record_holds():
    assert MAX_ALLOWED_PER_CLASS <= MAX_ADDED_WORDS


@pytest.mark.parametrize("aids", [Aids(True, False), Aids(False, True), Aids(True, True)])
@pytest.mark.parametrize("key", GAMES)
def test_an_aid_adds_no_move_and_changes_no_score(key, aids):
    switches = {option.key: True for option in GAMES[key].options if option.published is False}
    aided = start(key, 3, aids=[aids, Aids(), aids], **switches)
    plain = Record(aided.setup, ()).without_aids().replay()
    assert plain.setup.aids == ()
    while aided.outcome is None and aided.number < 120:
        offered, plainly = (m.rules.legal_moves(m.view(m.to_act)) for m in (aided, plain))
        assert set(offered) <= set(plainly)
        move = Dice(key).pick(offered, aided.number)
        aided, plain = aided.play(move), plain.play(move)
        assert aided.view(None) == plain.view(None)
    assert aided.outcome == plain.outcome


def played(key):
    match, moves = start(key), [AllowWord("Yankee")]
    match = match.play(moves[0])
    for _ in range(12):
        moves.append(choose_move(match, Level.REGULAR))
        match = match.play(moves[-1])
    return write_record(Record(match.setup, (*moves, Halt()), match.play(Halt()).outcome.scores))


SAMPLES = [played(key) for key in GAMES]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 20)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=5)
    | st.sampled_from(["OH", "wild", "lay", "\ud800", *GAMES]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@st.composite
def damaged_files(draw):
    sample = draw(st.sampled_from(SAMPLES))
    if draw(st.integers(0, 3)) == 0:
        cut = draw(st.integers(0, len(sample)))
        return sample[:cut] + draw(st.binary(max_size=8)) + sample[cut + draw(st.integers(0, 8)) :]
    data = json.loads(sample)
    places = list(slots(data))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.booleans()):
        holder[key] = draw(VALUES)
    else:
        del holder[key]
    return json.dumps(data).encode()


@settings(max_examples=400, derandomize=True, deadline=None)
@given(damaged_files() | st.binary(max_size=30))
def test_the_reader_raises_only_its_own_error(content):
    try:
        record = read_record(content)
        record.replay().view(None)
    except RecordError as error:
        refusal = error
    else:
        assert read_record(write_record(record)) == record
        return
    assert refusal.code in PROBLEMS
    assert explain(refusal).isprintable()
