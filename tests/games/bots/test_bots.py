import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.errors import IllegalMoveError
from games.engine.moves import Halt
from games.engine.options import Preset
from games.registry import GAMES
from games.rules.americana import NEW_WORD, Spell
from games.rules.capitals import Call, Claim, Play, WildClaim
from games.rules.neighbors import LayWild, SetDown
from games.simulation import play_trials, summarize
from geography.lexicon import load_lexicon
from tests.games.tables import WILD, cards, open_word, placed, rig, start


@pytest.mark.parametrize(
    ("level", "familiar", "rare"),
    [
        (Level.BEGINNER, 0.2, 0),
        (Level.ROOKIE, 0.5, 0),
        (Level.REGULAR, 0.75, 0.25),
        (Level.EXPERT, 1, 1),
    ],
)
def test_how_much_each_level_knows(level, familiar, rare):
    recall = Recall(level, Dice("seed"))

    def share(answers):
        return sum(answers) / len(answers)

    assert share([recall.knows(f"fact:{n}") for n in range(1000)]) == pytest.approx(familiar, 0.1)
    for is_familiar, expected in ((True, familiar), (False, rare)):
        words = [recall.knows_word(w.letters, familiar=is_familiar) for w in load_lexicon()]
        assert share(words) == pytest.approx(expected, 0.15)


@pytest.mark.parametrize("key", GAMES)
def test_an_expert_beats_a_rookie(key):
    game, bots = GAMES[key], (Level.EXPERT, Level.ROOKIE)
    trials = play_trials(game, bots, game.preset(Preset.LESSON), games=10, seed="1")
    expert, rookie = summarize(trials, len(bots)).wins
    assert expert > rookie


def test_there_is_no_move_after_the_end():
    with pytest.raises(IllegalMoveError, match="game-over"):
        choose_move(start("capitals").play(Halt()), Level.ROOKIE)


def test_a_rookie_takes_a_match_just_when_it_knows_the_capital():
    claims = 0
    for seed in range(60):
        match = start("capitals", seed=str(seed), capital_call=True)
        match = rig(match, "NV/Columbus UT", pile=cards("OH"))
        if choose_move(match, Level.ROOKIE) == Claim("NV", "my-guest"):
            claims += 1
            assert choose_move(match.play(Play("UT")), Level.ROOKIE) == Call("Columbus")
        else:
            assert isinstance(choose_move(match, Level.ROOKIE), Play)
    assert 20 < claims < 40


@pytest.mark.parametrize(
    ("pile", "move"), [("OH", Play("UT")), ("AZ NM OH", WildClaim(WILD, "Columbus"))]
)
def test_an_expert_saves_a_wild_for_a_big_pile(pile, move):
    match = rig(start("capitals"), "UT old-glory", pile=cards(pile))
    assert choose_move(match, Level.EXPERT) == move


def test_an_expert_uses_a_wild_as_a_bridge():
    match = rig(start("neighbors"), "old-glory KS", table=placed("UT"))
    assert choose_move(match, Level.EXPERT) == LayWild(WILD, "UT", "CO")


def test_an_expert_sets_down_a_card_that_its_others_can_build_on():
    match = rig(start("neighbors"), "TX ME NH OH", table=placed("UT"))
    assert choose_move(match, Level.EXPERT) == SetDown("ME")


def test_an_expert_finishes_the_richest_word():
    words = open_word(0, "UTA", "DE PA NJ"), open_word(1, "OHI", "AZ NM AK")
    match = rig(start("americana"), "HI OR", words=words)
    assert choose_move(match, Level.EXPERT) == Spell(words[1].id, "OR", "O")


def test_an_expert_begins_a_word_that_it_can_finish():
    match = rig(start("americana"), "UT/Trenton HI/Trenton AZ/Trenton TX/Trenton")
    assert choose_move(match, Level.EXPERT) == Spell(NEW_WORD, "UT", "U")


def test_a_rookie_reads_the_word_bank():
    for seed in range(10):
        match = start("americana", seed=str(seed), word_bank=True)
        match = rig(match, "OR KS", words=(open_word(0, "OHI", "OH HI IA"),))
        assert choose_move(match, Level.ROOKIE).letters == "O"
