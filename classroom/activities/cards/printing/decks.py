"""What each printed deck holds, and where each card lies on its sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Literal

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.dice import Dice
from games.rules import deck as state_deck
from games.rules.made_in_usa import cards as usa
from geography.atlas import load_atlas

PDF_DIR = Path(__file__).parent / "pdfs"
COLUMNS, PER_SHEET = 3, 9


@dataclass(frozen=True, slots=True)
class Piece:
    """Something to cut out. Each kind has a back of its own, so that mixed decks can be sorted."""

    kind: Literal["state", "usa", "wind", "marker"]
    card: state_deck.Card | usa.Card | usa.Wind | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    fronts: Sequence[Piece]

    @property
    def backs(self) -> Iterator[Piece | None]:
        """Each row right to left, as it lies once the sheet is flipped on its long edge."""
        places = [*self.fronts, *[None] * (PER_SHEET - len(self.fronts))]
        for start in range(0, PER_SHEET, COLUMNS):
            yield from reversed(places[start : start + COLUMNS])


@dataclass(frozen=True, slots=True)
class Deck:
    key: str
    name: StrOrPromise
    pieces: Sequence[Piece]

    @property
    def sheets(self) -> list[Sheet]:
        starts = range(0, len(self.pieces), PER_SHEET)
        return [Sheet(self.pieces[start : start + PER_SHEET]) for start in starts]

    def pdf_path(self, *, backs: bool) -> Path:
        return PDF_DIR / f"stateside-{self.key}{'-two-sided' if backs else ''}.pdf"


@cache
def guest_ring() -> dict[str, str]:
    """Whose capital each state shows: one ring, in which no state follows a neighbor.

    It never changes, so a lost card can be printed again.
    """
    atlas, dice = load_atlas(), Dice("printed deck")
    shuffles = (dice.shuffled(atlas, attempt) for attempt in count())
    rings = (dict(zip(order, (*order[1:], order[0]), strict=True)) for order in shuffles)
    near = {code: {*state.neighbors, *state.water_neighbors} for code, state in atlas.items()}
    return next(ring for ring in rings if all(ring[code] not in near[code] for code in ring))


def state_cards() -> dict[str, state_deck.Card]:
    atlas, ring = load_atlas(), guest_ring()
    return {code: state_deck.state_card(atlas[code], atlas[ring[code]].capital) for code in atlas}


@cache
def load_decks() -> dict[str, Deck]:
    states = [Piece("state", card) for card in (*state_cards().values(), *state_deck.WILDS)]
    made_in_usa = [
        *(Piece("usa", card) for card in usa.DECK),
        *(Piece("wind", wind) for wind in usa.WINDS),
        Piece("marker"),
    ]
    decks = (
        Deck("state-deck", _("The state deck"), states),
        Deck("made-in-the-usa", _("Made in the USA"), made_in_usa),
    )
    return {deck.key: deck for deck in decks}
