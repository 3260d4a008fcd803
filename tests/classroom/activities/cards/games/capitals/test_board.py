import pytest

from games.rules.capitals import Claim
from tests.classroom.activities.cards.tables.reading import read
from tests.games.tables import cards, play, rig, start

pytestmark = pytest.mark.django_db


def test_a_capture_says_why_it_scored():
    match = rig(start("capitals"), "TX", "UT", pile=cards("ME OH/Austin"))
    match = play(match, Claim("TX", "top-guest"))
    reason = "took the pile! +68 Austin is the capital of Texas. Blue numbers: 23 + 17 + 28 = 68."
    assert read(match, 0) == f"You {reason}"
    assert read(match, 1).endswith(f"M. {reason}")
