"""The viewer's cards, each with what it can do now."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.activities.cards.games.made_in_usa.cards import KIND_WORDS, card_name
from games.rules.made_in_usa.cards import ACE, DECK, Card, Kind
from games.rules.made_in_usa.grid import HIGH_ACE_ROW, STARS_COLUMN, Space
from games.rules.made_in_usa.state import Phase, UsaView

_ORDER = {card.id: place for place, card in enumerate(DECK)}
_EVENT_PHASES = {
    Kind.BLOCKADE: (Phase.BEGIN,),
    Kind.LIFT: (Phase.BEGIN, Phase.BLOCKADED),
    Kind.DONT_TREAD: (Phase.ANSWER,),
}


@dataclass(slots=True)
class HeldCard:
    card: Card
    playable: bool
    places: list[tuple[Space, str]]
    """Where a real card fits, and what its button says. A wild's space is picked on the grid."""
    off_line: bool
    has_choice: bool
    """Whether picking it brings up a panel of its own. Wilds that fit share one."""

    @property
    def name(self) -> str:
        return card_name(self.card)

    @property
    def says(self) -> str:
        return "" if self.card.kind is Kind.SUITED else str(KIND_WORDS[self.card.kind][1])


def held_cards(view: UsaView) -> list[HeldCard]:
    return [_held(view, card) for card in sorted(view.hand, key=lambda card: _ORDER[card.id])]


def _held(view: UsaView, card: Card) -> HeldCard:
    spaces = view.spaces_for(card)
    places = spaces if card.kind is Kind.SUITED else ()
    playable = bool(spaces) or _plays_off_the_grid(view, card)
    return HeldCard(
        card,
        playable,
        places=[(space, _place_words(view, space, places)) for space in places],
        # If a card fits two spaces, both are on Old Glory's line or neither is.
        off_line=any(not view.glory.covers(space) for space in places),
        has_choice=playable if card.kind is Kind.SUITED else not spaces,
    )


def _plays_off_the_grid(view: UsaView, card: Card) -> bool:
    if not view.on_turn:
        return False
    if view.phase is Phase.TAILWIND:
        return True
    has_target = card.kind is not Kind.BLOCKADE or bool(view.targets)
    return has_target and view.phase in _EVENT_PHASES.get(card.kind, ())


def _place_words(view: UsaView, space: Space, choices: tuple[Space, ...]) -> str:
    if len(choices) == 1:
        return _("Swap it for the wild") if view.grid.card_at(space) else _("Lay it")
    if space.rank == ACE and space.column in view.grid.suits:
        return _("Lay it by the king") if space.row == HIGH_ACE_ROW else _("Lay it by the 2")
    return _("Lay it above") if space.column < STARS_COLUMN else _("Lay it below")
