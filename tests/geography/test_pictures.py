from xml.etree import ElementTree

import pytest

from classroom.people.rosters.pictures import PICTURES
from geography.picturemaker import STATIC_DIR, draw_sprite
from geography.pictures import CHARACTERS, ROBOT, sprite_contents

ICON_SET = {
    "width": 32,
    "height": 32,
    "icons": {
        "dot": {"body": '<circle r="1"/>'},
        "wide": {"body": "<g/>", "width": 40},
        "styled": {"body": '<g style="fill:red"/>'},
    },
}


@pytest.mark.parametrize(("path", "names"), sprite_contents().items())
def test_a_sprite_holds_just_the_pictures_in_use(path, names):
    sprite = (STATIC_DIR / path).read_text(encoding="utf-8")
    assert [symbol.get("id") for symbol in ElementTree.fromstring(sprite)] == names
    assert "style" not in sprite


def test_no_character_is_a_sign_in_picture_or_the_robot():
    taken = {picture.slug for picture in PICTURES} | {ROBOT.picture}
    assert [name for name in CHARACTERS if taken & set(name.split("-"))] == []


@pytest.mark.parametrize(("language", "fox"), [("en", "Fox"), ("es", "Zorro")])
def test_the_characters_have_different_names(language, fox):
    assert CHARACTERS["fox"].name(language) == fox
    assert len({character.name(language) for character in CHARACTERS.values()}) == 24


def test_a_symbol_keeps_its_own_size():
    symbols = ElementTree.fromstring(draw_sprite(ICON_SET, ["dot", "wide"]))
    assert [symbol.get("viewBox") for symbol in symbols] == ["0 0 32 32", "0 0 40 32"]


@pytest.mark.parametrize(
    ("name", "message"), [("gone", "no picture named gone"), ("styled", "inline style")]
)
def test_an_unusable_picture_is_named(name, message):
    with pytest.raises(ValueError, match=message):
        draw_sprite(ICON_SET, [name])
