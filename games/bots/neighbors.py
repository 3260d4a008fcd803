"""A bot for Build the Country. It lays every card that it knows a neighbor for."""

from collections.abc import Iterable

from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.deck import Card
from games.rules.neighbors import Lay, LayWild, SetDown, Stop, largest_number
from games.rules.neighbors_table import NeighborsView, borders_nothing
from geography.atlas import load_atlas
from geography.facts import border_fact


class _Map:
    """The borders that one bot knows."""

    def __init__(self, facts_version: int, recall: Recall) -> None:
        self._atlas = load_atlas(facts_version)
        self._recall = recall

    def neighbor_among(self, code: str, states: set[str]) -> str | None:
        for other in self._atlas[code].neighbors:
            if other in states and self._recall.knows(border_fact(code, other)):
                return other
        return None

    def chain_points(self, start: str, cards: Iterable[Card]) -> int:
        """What these cards would score, laid outward from one state."""
        reached, waiting, points = {start}, list(cards), 0
        while card := next((c for c in waiting if self.neighbor_among(c.state, reached)), None):
            waiting.remove(card)
            reached.add(card.state)
            points += largest_number(card)
        return points


def choose(view: NeighborsView, dice: Dice, recall: Recall) -> Move:
    known = _Map(view.facts_version, recall)
    plans_ahead = recall.level.plans_ahead
    on_table = {placed.state for placed in view.table}
    states = sorted((card for card in view.hand if not card.wild), key=largest_number, reverse=True)

    for card in states:
        if beside := known.neighbor_among(card.state, on_table):
            return Lay(card.id, beside)
        # Anyone can see what a state touches once it is on the map.
        if card.id in view.repeats:
            for beside in load_atlas(view.facts_version)[card.state].neighbors:
                if beside in on_table:
                    return Lay(card.id, beside)

    if wild := next((card for card in view.hand if card.wild), None):
        moves = [
            LayWild(wild.id, beside, code)
            for code in view.open_states
            if (beside := known.neighbor_among(code, on_table))
        ]
        if moves and plans_ahead:
            return max(moves, key=lambda move: known.chain_points(move.state, states))
        if moves:
            return dice.pick(moves, "wild")

    for card in states:
        if borders_nothing(card, view.facts_version):
            return SetDown(card.id)
    if view.can_stop:
        return Stop()
    if not states:
        return SetDown(view.hand[0].id)
    if not plans_ahead:
        return SetDown(dice.pick(states, "card").id)

    def gain(card: Card) -> int:
        rest = (other for other in states if other is not card)
        return known.chain_points(card.state, rest) - largest_number(card)

    return SetDown(max(states, key=gain).id)
