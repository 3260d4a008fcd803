from typing import Any

from django import template

from classroom.learning.hooks.cards import StateCard
from classroom.learning.hooks.closeups import close_up_of
from classroom.learning.questions.figures import spot_of
from geography.shapes import MAP_VIEW_BOX, load_card_maps

register = template.Library()


@register.inclusion_tag("learning/hooks/assets.html")
def state_card_assets() -> dict[str, Any]:
    return {}


@register.inclusion_tag("learning/hooks/card.html")
def state_card(card: StateCard, mistaken: str = "") -> dict[str, Any]:
    """`mistaken` is the code of a state that the child took for this one, to mark on the map."""
    code = card.state.code
    close_up, spot = close_up_of(code), spot_of(code)
    return {
        "card": card,
        "state": card.state,
        "mistaken": mistaken,
        "close_up": close_up,
        "star": close_up.star_at_capital(code),
        "ring": spot.shape.label if spot.is_tiny else None,
        "is_in_east": close_up.is_in_east(code),
        "whole_map": MAP_VIEW_BOX,
        "silhouette": load_card_maps()[code].silhouette,
        "cues": [
            ("state", card.state_cue, card.state.name),
            ("capital", card.capital_cue, card.state.capital),
        ],
    }
