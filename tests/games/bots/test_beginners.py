import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import matched_share
from games.engine.options import Preset
from games.registry import GAMES
from games.rules.capitals import Claim, Play
from games.simulation import play_trials, summarize
from geography.sets import REGION_KEYS, built_in_sets
from tests.games.tables import cards, rig, start


@pytest.mark.parametrize("region", REGION_KEYS)
@pytest.mark.parametrize("key", ["capitals", "neighbors"])
def test_every_game_ends_and_an_expert_wins_half_against_three_beginners(key, region):
    game, bots = GAMES[key], (Level.EXPERT, *[Level.BEGINNER] * 3)
    options = game.preset(Preset.LESSON) | {"focus": built_in_sets()[region].states}
    summary = summarize(play_trials(game, bots, options, games=4, seed="1"), len(bots))
    assert summary.finished == 4
    assert summary.wins[0] >= 2


@pytest.mark.parametrize("key", GAMES)
def test_beginners_finish_every_game(key):
    game = GAMES[key]
    (trial,) = play_trials(game, [Level.BEGINNER] * 2, game.preset("lesson"), games=1, seed="1")
    assert trial.winners


def test_a_share_replaces_what_the_level_knows():
    match = rig(start("capitals"), "NV/Columbus", pile=cards("OH"))
    assert choose_move(match, Level.BEGINNER, share=1) == Claim("NV", "my-guest")
    assert choose_move(match, Level.EXPERT, share=0) == Play("NV")


@pytest.mark.parametrize(
    ("children", "share"), [([], 0.2), ([0], 0.1), ([0.1], 0.19), ([0.2, 0.8], 0.55), ([1], 1)]
)
def test_a_matched_bot_knows_a_little_more_than_the_children(children, share):
    assert matched_share(children) == pytest.approx(share)


def test_a_percentage_is_not_a_share():
    with pytest.raises(ValueError, match="from 0 to 1, not 20"):
        matched_share([20])
    with pytest.raises(ValueError, match="from 0 to 1, not 20"):
        choose_move(start("capitals"), Level.BEGINNER, share=20)
