import re

import pytest

from geography.atlas import load_atlas
from geography.hooks import Cue, Part, load_hooks, parse_sentence

HOOKS = load_hooks()
CUES = [cue for hook in HOOKS.values() for cue in (hook.state, hook.capital)]


def test_every_state_has_a_hook():
    assert list(HOOKS) == list(load_atlas())


def test_a_hook_ties_each_sound_alike_to_its_name():
    maine = HOOKS["ME"]
    assert maine.state == Cue("mane", "lion", "MAYN")
    assert maine.capital == Cue("A gust of", "wind-face", "uh-GUS-tuh")
    assert maine.parts() == (
        Part("A gust of", "capital"),
        Part(" wind ties the lion's "),
        Part("mane", "state"),
        Part(" in bows."),
    )


def test_a_language_with_no_translation_gets_english():
    assert HOOKS["ME"].sentence("fr") == "A gust of wind ties the lion's mane in bows."


def test_sentences_are_short():
    assert [code for code, hook in HOOKS.items() if len(hook.sentence().split()) > 12] == []


def test_spanish_keeps_the_english_sounds_and_explains_them():
    for hook in HOOKS.values():
        sounds = {part.sounds_like: part.text.lower() for part in hook.parts("es")}
        assert sounds["state"] == hook.state.sound_alike.lower()
        assert sounds["capital"] == hook.capital.sound_alike.lower()
        assert hook.sentence("es").count("(") == 2, hook.code


def test_no_sound_alike_or_picture_points_to_two_names():
    assert len({cue.sound_alike.lower() for cue in CUES}) == 100
    assert len({cue.picture for cue in CUES}) == 100


def test_every_respelling_shows_its_stress():
    assert [cue for cue in CUES if not re.search(r"\b[A-Z]{2,}\b", cue.respelling)] == []


@pytest.mark.parametrize(
    "marked", ["No marks.", "Only [one].", "[Two] [states] {here}.", "[A] {b} stray }.", "[] {b}"]
)
def test_a_badly_marked_sentence_is_refused(marked):
    with pytest.raises(ValueError, match=re.escape(marked)):
        parse_sentence(marked)
