"""A bot for Hi-Number. It spends its lowest card that will do, and keeps the high ones."""

from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.deck import Card
from games.rules.hi_number import HiNumberView, Pass, Play, open_moves
from games.rules.trick import beats
from geography.facts import Skill, state_fact

RANDOM_TURNS = {Level.BEGINNER: 0.75, Level.ROOKIE: 0.5, Level.REGULAR: 0.25, Level.EXPERT: 0.0}
# A wild leaves the number unchanged, so an expert saves it for one that few cards beat.
WORTH_A_WILD = 44


def choose(view: HiNumberView, dice: Dice, recall: Recall) -> Move:
    if dice.chance(RANDOM_TURNS[recall.level], "at random"):
        return dice.pick(open_moves(view), "move")
    high = view.high

    def sure_of(card: Card) -> bool:
        return not view.claims or recall.knows(state_fact(Skill.STATEHOOD, card.state))

    states = [card for card in view.hand if not card.wild and beats(card, high) and sure_of(card)]
    if states:
        return Play(min(states, key=lambda card: card.blue).id)
    wild = next((card for card in view.hand if card.wild), None)
    can_wait = high is not None and high.blue < WORTH_A_WILD and not view.last_turn
    if wild and not (recall.level is Level.EXPERT and can_wait):
        return Play(wild.id)
    return Pass()
