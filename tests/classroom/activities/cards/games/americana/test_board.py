import pytest

from games.rules.americana import Spell
from tests.classroom.activities.cards.tables.reading import read
from tests.games.tables import open_word, play, rig, start

pytestmark = pytest.mark.django_db


def test_a_finished_word_shows_its_gloss_to_everyone():
    match = rig(start("americana"), "IA OH", "ME", words=(open_word(1, "OH", "OR HI"),))
    match = play(match, Spell(match.state.words[0].id, "IA OH", "IO"))
    gloss = match.view(0).lexicon.get("OHIO").gloss
    assert f"finished OHIO! +129 {gloss}" in read(match, 1)
