"""The printable pages. They hold nothing about the visitor, so the PDFs are made from them too."""

from django.template.loader import render_to_string

from classroom.activities.cards.printing.decks import Deck, guest_ring, state_cards
from classroom.web.ui.cards import Face
from games.rules.deck import blue_numbers
from games.rules.made_in_usa.cards import CARDS
from games.rules.made_in_usa.rounds import HAND_SIZES
from geography.atlas import load_atlas

PUBLISHED = Face()
SCORE_ROWS = 22


def render_deck(deck: Deck, *, backs: bool, face: Face = PUBLISHED) -> str:
    rules = _state_rules() if deck.key == "state-deck" else _usa_rules()
    context = {"deck": deck, "backs": backs, "face": face, "score_rows": range(SCORE_ROWS)}
    return render_to_string(f"activities/cards/printing/{deck.key}.html", context | rules)


def _state_rules() -> dict[str, object]:
    atlas, cards = load_atlas(), state_cards()
    match = cards[guest_ring()["OH"]]
    return {
        "cards": cards,
        "match": match,
        "match_score": sum(blue_numbers([cards["ME"], cards["OH"], match])),
        "answers": [
            (state, sorted(atlas[code].name for code in state.neighbors))
            for state in atlas.values()
        ],
        "players": range(6),
    }


def _usa_rules() -> dict[str, object]:
    return {
        "hand_sizes": HAND_SIZES,
        "example": [CARDS[name] for name in ("stars-7", "stars-8", "bells-8")],
        "players": range(max(HAND_SIZES)),
    }
