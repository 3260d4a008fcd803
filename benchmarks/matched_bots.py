"""How a simulated child fares with the default hints, against three matched bots.

The child knows each fact with a given chance. It plays what it knows or can read off a hint, and
guesses only on a Capital Call. It learns a fact with chance 0.35 each time that it is corrected or
uses a hint. That rate is an assumption, and none of this is evidence about real children.

In place of the learner model, a fact counts as recalled while the last unhinted answer was right.
At the deal those are the facts that the child knows, or none with --new.
"""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.events import Claimed
from games.engine.moves import Halt
from games.engine.options import Preset
from games.engine.play import Match
from games.engine.setup import Aids
from games.matching import bot_share, facts_in_play, states_to_hint
from games.registry import GAMES
from games.rules.capitals import CapitalsView, Pairing
from games.rules.options import focus_on
from geography.atlas import load_atlas
from geography.facts import Skill, border_fact, capital_fact
from geography.sets import built_in_sets

SKILLS = {"capitals": Skill.CAPITAL, "neighbors": Skill.BORDER}
SEATS, TURNS, CHILD = 4, 60, 0
LEARNING_CHANCE = 0.35


@dataclass(frozen=True)
class Learner(Recall):
    learned: set[str] = field(default_factory=set)
    on_screen: frozenset[str] = frozenset()

    def knows(self, fact: str) -> bool:
        return fact in self.learned or fact in self.on_screen or super().knows(fact)


def facts_in_hints(view: Any) -> frozenset[str]:
    if isinstance(view, CapitalsView):
        return frozenset(map(capital_fact, view.hinted))
    pairs = ((clue.card.state, other) for clue in view.clues for other in clue.neighbors)
    return frozenset(border_fact(*pair) for pair in pairs)


def holds_a_match(view: CapitalsView) -> bool:
    """Wilds are not counted."""
    if not (top := view.top):
        return False
    pairs = (pairing.pair(card, top) for card in view.hand if not card.wild for pairing in Pairing)
    return any(load_atlas()[code].capital == city for code, city in pairs)


def play(key: str, states: tuple[str, ...], known: float, is_new: bool, seed: str) -> Counter[str]:
    game, skill, dice = GAMES[key], SKILLS[key], Dice(seed).fork("child")
    child = Learner(Level.BEGINNER, dice, share=known)
    recalled = set() if is_new else set(filter(child.knows, facts_in_play(skill, states)))
    aids = [Aids(hinted=states_to_hint(recalled, skill, states)), *[Aids()] * (SEATS - 1)]
    options = {**game.preset(Preset.LESSON), "focus": focus_on(states)}
    match = Match.start(game.rules(), game.new_setup(SEATS, seed, options, aids))
    counts: Counter[str] = Counter()
    while match.outcome is None:
        if match.turn == TURNS:
            match = match.play(Halt())
        elif match.to_act != CHILD:
            share = bot_share(match, skill, {CHILD: recalled})
            match = match.play(choose_move(match, Level.ROOKIE, share=share))
        else:
            view = match.view(CHILD)
            if isinstance(view, CapitalsView) and not view.calling:
                counts.update(turns=1, matches=holds_a_match(view))
            child = replace(child, on_screen=facts_in_hints(view))
            match = match.play(game.strategy(view, dice.fork(match.number), child))
            for claim in (each for each in match.recent[-1].events if isinstance(each, Claimed)):
                counts.update(answers=1, unaided=not claim.hinted)
                is_taught = claim.hinted or not claim.correct
                if is_taught and dice.chance(LEARNING_CHANCE, match.number):
                    child.learned.add(claim.fact)
                if not claim.hinted:
                    (recalled.add if claim.correct else recalled.discard)(claim.fact)
    if CHILD in match.outcome.winners:
        counts[f"won with {len(match.outcome.winners)}"] += 1
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--states", choices=built_in_sets(), default="northeast")
    parser.add_argument("--knows", type=float, nargs="+", default=[0.1, 0.5, 0.9])
    parser.add_argument("--new", action="store_true", help="The child has no history.")
    args = parser.parse_args()
    states = built_in_sets()[args.states].states
    print("Game       Child knows   Wins   Unhinted answers   Turns with a match")
    for key in SKILLS:
        for known in args.knows:
            games = (play(key, states, known, args.new, f"matched/{n}") for n in range(args.games))
            total = sum(games, Counter[str]())
            wins = sum(total[f"won with {n}"] / n for n in range(1, SEATS + 1)) / args.games
            matches = f"{total['matches'] / total['turns']:.0%}" if total["turns"] else ""
            unaided = total["unaided"] / total["answers"]
            print(f"{key:<11}{known:>11.0%}{wins:>7.0%}{unaided:>19.0%}{matches:>21}")


if __name__ == "__main__":
    main()
