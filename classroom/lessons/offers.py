"""What a child can choose to do from their home page.

An app makes an offer from its `offers.py`, which is imported at startup:

    @offers.register
    def atlas(situation: Situation) -> Offer | None:
        return Offer(_("Atlas"), reverse("atlas:home"), "world-map", order=50)

The offer with the most pressing `need` gets the page's one large button. The rest are tiles.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto

from classroom.people.rosters.models import Enrollment


class Need(IntEnum):
    """Why an offer should be the next thing to do, most pressing first."""

    NEW_STATES = auto()
    REVIEW = auto()
    FUN = auto()
    PASS_THE_TIME = auto()


@dataclass(frozen=True, slots=True)
class Situation:
    """What the home page has already read, so that an offer need not read it again."""

    child: Enrollment
    class_is_busy: bool
    """A step is running, and has nothing for this child just now."""
    to_learn: int
    """How many states of the class's set the child has yet to get right."""
    to_review: int
    """How many of the child's facts are due."""


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    url: str
    picture: str
    """One of `geography.pictures.INTERFACE_PICTURES`."""
    order: int
    """Tiles are listed lowest first. It also settles a tie for the large button."""
    need: Need | None = None
    """With None, it is only ever a tile."""
    reason: str = ""
    """A few words under the label, on the large button only."""


Offerer = Callable[[Situation], Offer | None]

_offerers: list[Offerer] = []


def register(offerer: Offerer) -> Offerer:
    _offerers.append(offerer)
    return offerer


def offers_for(situation: Situation) -> list[Offer]:
    made = (offerer(situation) for offerer in _offerers)
    return sorted(filter(None, made), key=lambda offer: offer.order)


def most_pressing(offers: list[Offer]) -> Offer | None:
    needed = (offer for offer in offers if offer.need)
    return min(needed, key=lambda offer: (offer.need, offer.order), default=None)
