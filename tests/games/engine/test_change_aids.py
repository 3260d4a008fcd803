import pytest

from games.engine.codec import NOTICES, decode_move, encode_move
from games.engine.dice import Dice
from games.engine.errors import MalformedMoveError
from games.engine.moves import ChangeAids, Halt
from games.engine.setup import Aids
from games.record import Record, read_record, write_record
from games.registry import GAMES
from games.rules.capitals import Play
from tests.games.tables import refusal, start


def hardest(key):
    return {option.key: True for option in GAMES[key].options if option.published is False}


@pytest.mark.parametrize("key", GAMES)
def test_a_change_is_one_seats_alone(key):
    before = start(key, 3, aids=[Aids(), Aids(), Aids(hints=True)], **hardest(key))
    after = before.play(ChangeAids(1, hints=True, fewer_choices=True))
    assert [after.aids_of(seat) for seat in range(3)] == [Aids(), Aids(True, True), Aids(True)]
    assert (after.setup, after.recent[-1].seat, after.recent[-1].events) == (before.setup, None, ())
    assert all(after.view(viewer) == before.view(viewer) for viewer in (None, 0, 2))


def test_a_change_narrows_and_widens_a_question_that_is_being_asked():
    match = start("capitals", capital_call=True, hidden_capitals=True)
    seat = match.to_act
    match = match.play(Play(next(card.id for card in match.view(seat).hand if not card.wild)))
    aided = match.play(ChangeAids(seat, hints=True, fewer_choices=True))
    assert (len(match.view(seat).choices), match.view(seat).capitals_shown) == (4, False)
    assert (len(aided.view(seat).choices), aided.view(seat).capitals_shown) == (2, True)
    assert aided.play(ChangeAids(seat, False, False)).view(seat) == match.view(seat)


@pytest.mark.parametrize("key", GAMES)
def test_a_record_replays_with_its_changes_and_to_the_same_end_without(key):
    dice, match, moves = Dice(key), start(key, 3, **hardest(key)), []
    while match.outcome is None:
        number = match.number
        if number == 90:
            move = Halt()
        elif number % 4 == 0:
            move = ChangeAids(number % 3, number % 8 == 0, number % 5 < 3)
        else:
            move = dice.pick(match.rules.legal_moves(match.view(match.to_act)), number)
        match = match.play(move)
        moves.append(move)
    record = Record(match.setup, tuple(moves), match.outcome.scores)
    assert read_record(write_record(record)).replay() == match
    download = write_record(record.without_aids())
    assert b"change-aids" not in download
    assert read_record(download).replay().outcome == match.outcome


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_the_table_lacks_is_refused(seat):
    assert refusal(start("capitals"), ChangeAids(seat, True, True)) == "no-such-seat"


@pytest.mark.parametrize("value", ["False", 0, None])
def test_a_switch_is_true_or_false(value):
    with pytest.raises(MalformedMoveError, match="bad-field"):
        decode_move(NOTICES, encode_move(ChangeAids(0, True, True)) | {"hints": value})
