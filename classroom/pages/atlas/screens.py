"""What the atlas's templates show."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from classroom.learning.hooks.selectors import state_cards
from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.selectors import card_of, levels_of
from classroom.learning.sets.selectors import study_of
from classroom.pages.atlas.bookmarks import Bookmark, Tab
from classroom.people.rosters.models import Enrollment
from classroom.web.ui.framing import frame_around
from classroom.web.ui.wording import gloss_of, place_name
from geography.americana import load_americana
from geography.atlas import State, load_atlas
from geography.measures import load_measures
from geography.shapes import Point, Shape, load_shapes


@dataclass(frozen=True, slots=True)
class Place:
    state: State
    shape: Shape
    level: Level
    is_studied: bool
    is_in_frame: bool
    button: Point | None

    @property
    def label(self) -> Point:
        return self.button or self.shape.label


def screen_context(child: Enrollment, bookmark: Bookmark) -> dict[str, Any]:
    atlas, shapes, study = load_atlas(), load_shapes(), study_of(child.school_class)
    frame = frame_around(study.states)
    if bookmark.state and not frame.holds(shapes[bookmark.state].label):
        bookmark = replace(bookmark, is_whole_map=True)
    if bookmark.is_whole_map:
        frame = frame_around(atlas)

    levels = levels_of(child.student_id)
    places = {
        code: Place(
            state=atlas[code],
            shape=shape,
            level=levels[code],
            is_studied=code in study.states,
            is_in_frame=frame.holds(shape.label),
            button=frame.button_for(shape) if frame.holds(shape.label) else None,
        )
        for code, shape in shapes.items()
    }
    counts = Counter(levels[code] for code in (atlas if bookmark.is_whole_map else study.states))
    context = {
        "bookmark": bookmark,
        "study": study,
        "can_zoom": len(study.states) < len(atlas),
        "frame": frame,
        "places": places.values(),
        "counts": [(level, counts[level]) for level in Level if level],
        "tab_stop": bookmark.state or study.states[0],
    }
    if here := places.get(bookmark.state):
        context |= _about(child, here, places)
    return context


def _about(child: Enrollment, here: Place, places: dict[str, Place]) -> dict[str, Any]:
    state = here.state
    neighbors = sorted((places[code] for code in state.neighbors), key=lambda each: each.state.name)
    return {
        "here": here,
        "card": state_cards(child.school_class)[state.code],
        "own_card": card_of(child.student_id, state.code),
        "tabs": Tab.choices,
        "americana": [(word.name, gloss_of(word)) for word in load_americana()[state.code]],
        "neighbors": neighbors,
        "surroundings": [place_name(name) for name in state.surroundings],
        "facts": _facts(state),
    }


def _facts(state: State) -> list[tuple[str, str]]:
    measures = load_measures()[state.code]
    ranked = _("%(figure)s (number %(rank)s)")
    # Grouped as a US school teaches it, whatever the language.
    area, people = f"{measures.area_sq_mi:,}", f"{measures.population_2020:,}"
    return [
        (_("Largest city"), state.largest_city),
        (
            _("Became a state"),
            ranked % {"figure": measures.statehood_year, "rank": state.statehood_order},
        ),
        (_("Square miles"), ranked % {"figure": area, "rank": state.area_rank}),
        (_("People in 2020"), ranked % {"figure": people, "rank": state.population_rank_2020}),
    ]
