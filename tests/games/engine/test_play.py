from itertools import islice

import pytest

from games.engine.moves import Bell
from games.engine.play import RECENT_MOVES, replay
from tests.games.tables import play_out, start


def test_a_match_remembers_its_last_moves_and_who_made_them():
    first = start("capitals", seats=3)
    matches = list(islice(play_out(first), 60))
    assert matches[0].recent[0].seat == first.to_act
    assert [played.number for played in matches[-1].recent] == list(range(61 - RECENT_MOVES, 61))
    assert replay(first.rules, first.setup, [m.recent[-1].move for m in matches]) == matches[-1]


def test_a_notice_is_a_numbered_move_of_no_seat():
    match = start("capitals").play(Bell())
    assert (match.number, match.turn, match.recent[-1].seat) == (1, 0, None)


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_from_a_seat_that_is_not_at_the_table(seat):
    with pytest.raises(ValueError, match="no seat"):
        start("capitals").view(seat)
