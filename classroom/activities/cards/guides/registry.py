from collections.abc import Mapping

from classroom.activities.cards.guides.hands import (
    americana,
    capitals,
    hi_number,
    made_in_usa,
    match_em,
    neighbors,
)
from classroom.activities.cards.guides.script import Guide

GUIDES: Mapping[str, Guide] = {
    hand.GUIDE.key: hand.GUIDE
    for hand in (capitals, neighbors, match_em, hi_number, americana, made_in_usa)
}
