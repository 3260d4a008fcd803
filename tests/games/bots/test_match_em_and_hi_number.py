import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.rules import hi_number, match_em
from games.rules.hi_number import Pass
from games.rules.match_em import Pair
from tests.games.tables import WILD, cards, rig, start

SEEDS = [str(seed) for seed in range(300)]


def share(moves, wanted):
    return sum(move == wanted for move in moves) / len(moves)


def following(lead, hand, seed="test", **options):
    match = rig(start("hi-number", seed=seed, **options), lead, hand)
    return match.play(hi_number.Play(lead))


@pytest.mark.parametrize(
    ("level", "spotted"), [(Level.ROOKIE, 0.5), (Level.REGULAR, 0.75), (Level.EXPERT, 1)]
)
def test_how_many_matches_each_level_spots(level, spotted):
    tables = (rig(start("match-em", seed=s), "OR TX", pile=cards("OH/Austin")) for s in SEEDS)
    moves = [choose_move(match, level) for match in tables]
    assert share(moves, Pair("OR", "state", "state")) == pytest.approx(spotted, abs=0.07)


def test_an_expert_takes_the_richest_match():
    match = rig(start("match-em"), f"OR {WILD} NV/Olympia", pile=cards("ME OH/Austin"))
    assert choose_move(match, Level.EXPERT) == Pair("NV", "guest", "state")


def test_an_expert_without_a_match_gives_away_the_least():
    match = rig(start("match-em"), "VT TX RI", pile=cards("OH/Austin"))
    assert choose_move(match, Level.EXPERT) == match_em.Play("TX")


@pytest.mark.parametrize(
    ("level", "at_random"), [(Level.ROOKIE, 0.5), (Level.REGULAR, 0.25), (Level.EXPERT, 0)]
)
def test_how_often_each_level_plays_at_random(level, at_random):
    moves = [choose_move(following("GA", "HI TX OH UT", seed), level) for seed in SEEDS]
    # One random move in five is the planned one.
    assert 1 - share(moves, hi_number.Play("OH")) == pytest.approx(at_random * 4 / 5, abs=0.07)


@pytest.mark.parametrize(("lead", "move"), [("TX", Pass()), ("AZ", hi_number.Play(WILD))])
def test_an_expert_saves_a_wild_for_a_high_number(lead, move):
    assert choose_move(following(lead, f"DE {WILD}"), Level.EXPERT) == move


def test_an_expert_makes_no_wrong_claim():
    assert choose_move(following("TX", "OH FL", hidden_numbers=True), Level.EXPERT) == Pass()
