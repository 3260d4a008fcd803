"""A page that uses these includes `learning/rewards/assets.html` in its head."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.utils.translation import get_language

from classroom.learning.rewards.drawing import progress_context, render_character
from classroom.learning.rewards.faces import Faces
from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.models import Card, Grade
from classroom.learning.rewards.selectors import Gain
from classroom.learning.rewards.stars import Stars
from classroom.people.signin.guards import VIEWER_KEY
from geography.atlas import load_atlas
from geography.pictures import Character
from geography.sets import REGION_KEYS, built_in_sets
from geography.shapes import MAP_VIEW_BOX, load_card_maps, load_shapes

# More cards than this would push a round's buttons off a laptop's screen.
MOST_CARDS_SHOWN = 4
FACES_KEY = "stateside.card_faces"

register = template.Library()
register.simple_tag(render_character, name="character")


@register.filter
def character_name(character: Character) -> str:
    return character.name(get_language() or "en")


@register.inclusion_tag("learning/rewards/card.html", takes_context=True)
def collection_card(
    context: template.Context,
    code: str,
    card: Card | None = None,
    level: Level = Level.NOT_MET,
    reveal: bool = False,
) -> dict[str, Any]:
    """It fills its box's width. With no card, it is the empty place for one, showing `level`.

    `reveal` always shows the capital: for a card won today, or a page that records the sighting.
    """
    grade, faces = card.grade if card else None, _faces(context)
    return {
        "state": load_atlas()[code],
        "region": next(key for key in REGION_KEYS if code in built_in_sets()[key].states),
        "view_box": load_card_maps()[code].silhouette,
        "grade": grade,
        "pips": [bool(grade and each <= grade) for each in Grade],
        "hook": faces.hook(code) if grade and grade >= Grade.SILVER else None,
        "shows_capital": card and (reveal or faces.shows_capital(card, level)),
        "has_nickname": grade and grade >= Grade.GOLD,
        "level": level,
    }


def _faces(context: template.Context) -> Faces:
    """Kept with the request, so that fifty cards cost no more queries than one."""
    kept = context.request.META if isinstance(context, template.RequestContext) else {}
    faces: Faces = kept.setdefault(FACES_KEY, Faces(kept.get(VIEWER_KEY)))
    return faces


@register.inclusion_tag("learning/rewards/progress.html")
def set_progress(states: Sequence[str], levels: Mapping[str, Level]) -> dict[str, Any]:
    """A little map of a set in the child's levels, with a count for each."""
    return progress_context(states, levels)


@register.inclusion_tag("learning/rewards/map.html")
def levels_map(levels: Mapping[str, Level]) -> dict[str, Any]:
    """The whole country in the child's levels, lettered, and the same as a table."""
    places = [(state, load_shapes()[code], levels[code]) for code, state in load_atlas().items()]
    return {"view_box": MAP_VIEW_BOX, "places": places}


@register.inclusion_tag("learning/rewards/stars.html")
def star_meter(stars: Stars) -> dict[str, Any]:
    """The child's stars, filling up toward the next character."""
    return {"stars": stars, "span": stars.since_unlock + stars.to_go}


@register.inclusion_tag("learning/rewards/gain.html")
def show_gain(gain: Gain, celebrate: bool = False, small: bool = False) -> dict[str, Any]:
    """`small` is one line with no cards, to go beside a game. `celebrate` is for a fresh gain."""
    cards = [*gain.new_cards, *gain.finer_cards]
    return {
        "gain": gain,
        "cards": [] if small else cards[:MOST_CARDS_SHOWN],
        "small": small,
        "celebration": " ".join(gain.prize_keys) if celebrate else "",
    }
