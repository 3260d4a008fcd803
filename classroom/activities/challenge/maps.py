"""The map of a run. A blank state is known to the page only by its number from west to east."""

from collections.abc import Collection
from dataclasses import dataclass

from classroom.activities.challenge.models import Run
from classroom.activities.challenge.wording import name_to_find
from classroom.learning.questions.figures import Spot, map_spots
from classroom.web.ui.descriptions import describe_spot
from classroom.web.ui.framing import Frame, frame_around
from geography.atlas import load_atlas
from geography.shapes import Box, Point

# By the misses that it took to find the state.
FOUND_LOOKS = ("first-try", "second-try", "was-shown")
# A generous width for a tag's letters, as a share of the font size.
LETTER_WIDTH = 0.62


@dataclass(frozen=True, slots=True)
class Piece:
    spot: Spot
    look: str
    """One of `FOUND_LOOKS`, or "blank", "missed", "shown" or "ruled-out"."""
    description: str
    button: Point | None

    @property
    def is_found(self) -> bool:
        return self.look in FOUND_LOOKS

    @property
    def can_be_tapped(self) -> bool:
        return self.look in ("blank", "shown")

    @property
    def label(self) -> Point:
        return self.button or self.spot.shape.label


@dataclass(frozen=True, slots=True)
class Tag:
    """A name written on the map."""

    spot: Spot
    text: str
    look: str
    at: Point
    plate: Box


@dataclass(frozen=True, slots=True)
class RunMap:
    frame: Frame
    pieces: list[Piece]
    tag: Tag | None
    tab_stop: Spot


def map_of(run: Run, choices: Collection[str]) -> RunMap:
    states, missed, found = run.states.split(), run.missed.split(), list(run.found)
    frame = frame_around(states)
    pieces = {
        spot.shape.code: _piece(run, spot, frame, choices)
        for spot in map_spots()
        if spot.shape.code in states
    }
    tag = None
    if run.is_shown:
        tag = _tag(run, pieces[run.target], "shown", frame)
    elif missed:
        tag = _tag(run, pieces[missed[-1]], "missed", frame)
    elif found and run.target:
        tag = _tag(run, pieces[found[-1]], "found", frame)
    # The keyboard carries on from the last tap. It starts in the middle, which gives no clue.
    last_tapped = [list(pieces)[len(pieces) // 2], *found, *missed][-1]
    return RunMap(frame, list(pieces.values()), tag, pieces[last_tapped].spot)


def _piece(run: Run, spot: Spot, frame: Frame, choices: Collection[str]) -> Piece:
    code, found = spot.shape.code, run.found
    description = load_atlas()[code].name
    if code in found:
        look = FOUND_LOOKS[found[code]]
    elif code in run.missed.split():
        look = "missed"
    elif code == run.target and run.is_shown:
        look = "shown"
    else:
        look = "blank" if code in choices and run.target else "ruled-out"
        description = describe_spot(code, name_to_find(run.goal, run.target) if run.target else "")
    return Piece(spot, look, description, frame.button_for(spot.shape))


def _tag(run: Run, piece: Piece, look: str, frame: Frame) -> Tag:
    """It lies on the state or its button, moved only as far as it takes to stay in the frame."""
    text, box = name_to_find(run.goal, piece.spot.shape.code), frame.box
    across = round((len(text) + 1.5) * LETTER_WIDTH * frame.font_size / 2)
    down = round(0.8 * frame.font_size)
    x, y = piece.label
    x = min(max(x, box.x + across), box.x + box.width - across)
    plate = Box(x - across, y - down, 2 * across, 2 * down)
    return Tag(piece.spot, text, look, Point(x, y), plate)
