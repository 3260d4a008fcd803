"""A bot for State Capitals. It claims only what it knows, and guesses only when that is free."""

from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.capitals import Call, CapitalsView, Claim, Pairing, Play, WildClaim
from games.rules.deck import WILD_VALUE, Card
from geography.atlas import load_atlas
from geography.facts import capital_fact

# An expert saves a wild for a pile worth at least this.
WORTH_A_WILD = 75


def choose(view: CapitalsView, dice: Dice, recall: Recall) -> Move:
    atlas = load_atlas(view.facts_version)

    def recalled_capital(code: str) -> str | None:
        return atlas[code].capital if recall.knows(capital_fact(code)) else None

    if view.calling:
        return Call(recalled_capital(view.calling.state) or dice.pick(view.choices, "guess"))

    states = [card for card in view.hand if not card.wild]
    wilds = [card for card in view.hand if card.wild]
    if top := view.top:
        for card in sorted(states, key=lambda card: -card.blue):
            for pairing in Pairing:
                code, city = pairing.pair(card, top)
                if atlas[code].capital == city and recalled_capital(code):
                    return Claim(card.id, pairing.value)
        capital = recalled_capital(top.state)
        if wilds and capital and not (recall.level is Level.EXPERT and _can_wait(view, states)):
            return WildClaim(wilds[0].id, capital)

    if not states:
        return Play(wilds[0].id)
    if recall.level is Level.EXPERT:
        return Play(min(states, key=lambda card: (_open_matches(view, card), card.blue)).id)
    return Play(dice.pick(states, "card").id)


def _can_wait(view: CapitalsView, states: list[Card]) -> bool:
    assert view.seat is not None
    wins = view.scores[view.seat] + view.pile_points + WILD_VALUE >= view.target
    return bool(states) and not wins and not view.last_turn and view.pile_points < WORTH_A_WILD


def _open_matches(view: CapitalsView, card: Card) -> int:
    """How many of the two cards that match this one may be in another hand."""
    atlas = load_atlas(view.facts_version)
    seen = [other for other in (*view.hand, *view.pile) if not other.wild]
    guest_seen = any(atlas[other.state].capital == card.guest for other in seen)
    host_seen = any(other.guest == atlas[card.state].capital for other in seen)
    return 2 - guest_seen - host_seen
