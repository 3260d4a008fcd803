"""How a simulated child fares in State Capitals on the Northeast, against three matched bots.

The child knows each capital with a given chance, claims only what it knows and guesses on a Capital
Call. It learns a capital with chance 0.35 each time that it is corrected. That rate is an
assumption, and none of this is evidence about real children.
"""

from argparse import ArgumentParser
from dataclasses import dataclass, field

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import Recall, matched_share
from games.engine.dice import Dice
from games.engine.moves import Halt
from games.engine.options import Preset
from games.engine.play import Match
from games.registry import GAMES
from games.rules.capitals import CapitalCorrected, CapitalsView, Pairing
from geography.atlas import load_atlas
from geography.facts import capital_fact
from geography.sets import built_in_sets

GAME = GAMES["capitals"]
SEATS, TURNS, CHILD = 4, 60, 0
LEARNING_CHANCE = 0.35


@dataclass(frozen=True)
class Learner(Recall):
    learned: set[str] = field(default_factory=set)

    def knows(self, fact: str) -> bool:
        return fact in self.learned or super().knows(fact)


def holds_a_match(view: CapitalsView) -> bool:
    """Wilds are not counted."""
    if not (top := view.top):
        return False
    pairs = (pairing.pair(card, top) for card in view.hand if not card.wild for pairing in Pairing)
    return any(load_atlas()[code].capital == city for code, city in pairs)


def play(known: float, seed: str) -> tuple[float, list[bool]]:
    """The child's share of the win, and whether each turn held a match."""
    options = {**GAME.preset(Preset.LESSON), "focus": built_in_sets()["northeast"].states}
    match = Match.start(GAME.rules(), GAME.new_setup(SEATS, seed, options))
    dice = Dice(seed).fork("child")
    child, held = Learner(Level.BEGINNER, dice, share=known), []
    while match.outcome is None:
        view = match.view(match.to_act)
        if match.turn == TURNS:
            match = match.play(Halt())
            continue
        if not view.calling:
            held.append(holds_a_match(view))
        if match.to_act != CHILD:
            match = match.play(choose_move(match, Level.BEGINNER, share=matched_share([known])))
            continue
        match = match.play(GAME.strategy(view, dice.fork(match.number), child))
        for event in match.recent[-1].events:
            if isinstance(event, CapitalCorrected) and dice.chance(LEARNING_CHANCE, match.number):
                child.learned.add(capital_fact(event.state))
    winners = match.outcome.winners
    return (CHILD in winners) / len(winners), held


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    games = parser.parse_args().games
    print("Child knows   Wins   Turns with a match")
    for known in (0.1, 0.5, 0.9):
        wins, turns = zip(*(play(known, f"matched/{n}") for n in range(games)), strict=True)
        matches = sum(map(sum, turns)) / sum(map(len, turns))
        print(f"{known:>11.0%}{sum(wins) / games:>7.0%}{matches:>21.0%}")


if __name__ == "__main__":
    main()
