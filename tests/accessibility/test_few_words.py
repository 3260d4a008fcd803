"""A beginner's turn has few words on the screen, whichever card they pick."""

from itertools import islice
from pathlib import Path

import pytest

from games.engine.options import Preset
from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.options import focus_on
from geography.sets import built_in_sets
from tests.accessibility.boards import Showroom
from tests.games.tables import play_out, start

pytestmark = pytest.mark.django_db

MOST_WORDS = 120
WORDS = Path(__file__).with_name("words.js").read_text(encoding="utf-8")
WITH_EACH_PICK = f"""() => {{
  const read = {WORDS};
  const screens = [read()];
  for (const card of document.querySelectorAll("[data-card]")) {{
    card.click();
    screens.push(read());
    card.click();
  }}
  return screens;
}}"""


def beginners_turns(game, region):
    """From a Lesson game with mistakes, at four seats that all have hints."""
    options = GAMES[game].preset(Preset.LESSON)
    if GAMES[game].plays_sets:
        options = {**options, "focus": focus_on(built_in_sets()[region].states)}
    match = start(game, 4, "words", aids=(Aids(hints=True),) * 4, **options)
    return [each for each in islice(play_out(match, blunders=0.4), 8, 68, 3) if not each.outcome]


def screens_of(room, turns):
    for match in turns:
        room.show(match, match.to_act)
        yield from room.page.evaluate(WITH_EACH_PICK)


@pytest.mark.parametrize("game", ["capitals", "neighbors"])
def test_a_beginners_turn_has_few_words(page, game):
    room, turns = Showroom(page, name="Ava Mi."), beginners_turns(game, "northeast")
    room.open(turns[0])
    wordiest = max(screens_of(room, turns), key=len)
    assert {"Stateside", "turn!", "Ava"} <= set(wordiest)
    assert len(wordiest) <= MOST_WORDS, " ".join(wordiest)
