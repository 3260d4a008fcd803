import pytest
from django.template import Context, Template
from django.utils import translation

from classroom.learning.hooks.cards import split_at_sounds
from classroom.learning.hooks.closeups import close_up_of
from classroom.learning.hooks.models import ClassHook
from classroom.learning.hooks.selectors import state_cards
from geography.hooks import load_hooks
from geography.shapes import load_shapes
from tests.factories.people import SchoolClassFactory
from tests.support.forms import form_on

OURS = {"sentence": "My main man loves August.", "state_sound": "main", "capital_sound": "august"}


def address(room, code="ME"):
    return f"/teacher/classes/{room.pk}/hooks/{code}/"


def drawn(room, code="ME", language="en"):
    with translation.override(language):
        context = Context({"card": state_cards(room)[code]})
        return Template("{% load state_cards %}{% state_card card %}").render(context)


def marked(parts):
    return [(part.text, part.sounds_like) for part in parts if part.sounds_like]


def test_a_card_shows_the_facts_and_the_hook_with_its_pictures(room):
    card, hook = drawn(room), load_hooks()["ME"]
    for words in ("Maine", "Augusta", ">ME<", "map.svg#ME", "silhouettes.svg#ME"):
        assert words in card
    for cue in (hook.state, hook.capital):
        assert f"hooks.svg#{cue.picture}" in card
        assert f">{cue.sound_alike}</mark>" in card


def test_every_state_lies_whole_in_its_close_up():
    for code, shape in load_shapes().items():
        frame, box = close_up_of(code).frame, shape.box
        assert frame.x < box.x < box.x + box.width < frame.x + frame.width
        assert frame.y < box.y < box.y + box.height < frame.y + frame.height


def test_a_replaced_hook_is_for_that_class_alone_and_loses_the_old_pictures(room, teacher):
    other = SchoolClassFactory(teacher=room.teachers.get())
    teacher.post(address(room), OURS)
    assert marked(state_cards(room)["ME"].sentence) == [("main", "state"), ("August", "capital")]
    assert "hooks.svg" not in drawn(room)
    assert not state_cards(other)["ME"].is_replaced


def test_a_picture_stays_while_its_sound_words_do(room, teacher):
    hook = load_hooks()["ME"]
    sound = hook.state.sound_alike
    teacher.post(address(room), OURS | {"sentence": f"A {sound} in August.", "state_sound": sound})
    card = state_cards(room)["ME"]
    assert (card.state_cue.picture, card.capital_cue.picture) == (hook.state.picture, "")


def test_spanish_readers_get_the_teachers_translation_or_else_the_same_english(room, teacher):
    teacher.post(address(room), OURS)
    assert '<span lang="en">My ' in drawn(room, language="es")
    teacher.post(address(room), OURS | {"spanish_sentence": "Mi main amigo ama August."})
    assert '<span lang="es">Mi <mark' in drawn(room, language="es")
    assert "amigo" not in drawn(room)


def test_one_hook_can_go_to_all_of_a_teachers_classes(room, teacher):
    mine, _theirs = SchoolClassFactory(teacher=room.teachers.get()), SchoolClassFactory()
    SchoolClassFactory(teacher=room.teachers.get(), archived_at=room.created_at)
    teacher.post(address(room), OURS | {"in_every_class": "on"})
    assert {hook.school_class for hook in ClassHook.objects.all()} == {room, mine}


def test_sound_words_that_are_not_in_the_hook_are_refused_and_nothing_is_lost(room, teacher):
    page = teacher.post(address(room), OURS | {"capital_sound": "gusty"})
    assert "“gusty” needs a place of its own in the hook." in page.text
    assert OURS["sentence"] in page.text
    assert not ClassHook.objects.exists()


def test_every_built_in_hook_can_be_saved_with_its_highlights():
    for hook in load_hooks().values():
        parts = split_at_sounds(hook.sentence(), hook.state.sound_alike, hook.capital.sound_alike)
        assert parts == hook.parts()


@pytest.mark.parametrize(
    ("sentence", "state", "capital", "expected"),
    [
        ("A giant ant", "ant", "", ["A giant ", "ant"]),
        ("ant police nab an ant", "ant", "ant police", ["ant police", " nab an ", "ant"]),
        ("Manes (a+)", "mane", "(a+)", ["Mane", "s ", "(a+)"]),
    ],
)
def test_sound_words_are_found_as_a_reader_would(sentence, state, capital, expected):
    assert [part.text for part in split_at_sounds(sentence, state, capital)] == expected


def test_a_teachers_words_stay_text(room, teacher):
    teacher.post(address(room), {"sentence": "<b>main</b> {x}", "state_sound": "<b>main"})
    for page in (drawn(room), teacher.get(f"/teacher/classes/{room.pk}/hooks/").text):
        assert "&lt;b&gt;main" in page
        assert "<b>main" not in page


def test_the_built_in_hook_can_be_brought_back(room, teacher):
    teacher.post(address(room), OURS)
    form_on(teacher, address(room), f"{address(room)}restore/").send(teacher)
    assert state_cards(room)["ME"].sentence == load_hooks()["ME"].parts()


def test_there_is_no_hook_for_what_is_no_state(room, teacher):
    assert teacher.post(address(room, "DC"), OURS).status_code == 404
