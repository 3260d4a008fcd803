from dataclasses import replace

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.rules.made_in_usa.moves import Blockade, DontTread, Draw, LayWild, PutBack, Stop
from games.rules.made_in_usa.state import Phase
from tests.games.rules.made_in_usa.tables import lay, table


def test_a_rookie_plays_at_random_half_the_time():
    # Of the two legal moves only chance draws, so a quarter of its moves are draws.
    matches = (replace(table("8* 2b"), number=number) for number in range(400))
    assert 75 < sum(choose_move(match, Level.ROOKIE) == Draw() for match in matches) < 125


@pytest.mark.parametrize("level", [Level.REGULAR, Level.EXPERT])
def test_better_bots_cancel_a_blockade(level):
    match = table("blockade-1 2b", "dont-tread-1 2e").play(Blockade("blockade-1", 1))
    assert choose_move(match, level) == DontTread("dont-tread-1")


def test_an_expert_blockades_the_shortest_hand():
    match = table("blockade-1 2b", "2e 3e", "4e", "5e 6e")
    assert choose_move(match, Level.EXPERT) == Blockade("blockade-1", 2)


def test_an_expert_bridges_with_a_wild():
    move = choose_move(table("wild-1 5* 8e 9e"), Level.EXPERT)
    assert isinstance(move, LayWild)
    assert (move.suit, move.row) == ("eagles", 7)


@pytest.mark.parametrize(("other", "keeps"), [("2e 3e 4e", True), ("2e", False)])
def test_an_expert_keeps_an_idle_wild_until_someone_is_nearly_out(other, keeps):
    match = lay(table("8* wild-1 2b", other), "8*")
    assert (choose_move(match, Level.EXPERT) == Stop()) == keeps


def test_an_expert_puts_back_the_card_that_is_furthest_from_fitting():
    match = table("wild-1 9* 2b", phase=Phase.TAILWIND)
    assert choose_move(match, Level.EXPERT) == PutBack("bells-2")
