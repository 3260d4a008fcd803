import re

from django.template import Context, Template
from django.utils.html import strip_tags

from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.models import Card
from classroom.learning.rewards.selectors import Gain
from classroom.learning.rewards.stars import Stars
from geography.pictures import sprite_contents


def draw(source, **context):
    return Template("{% load rewards %}" + source).render(Context(context))


def words(source, **context):
    return " ".join(strip_tags(draw(source, **context).replace("<", " <")).split())


def test_a_card_shows_more_as_it_gets_finer():
    tag = "{% collection_card 'OH' card level reveal=True %}"
    assert words(tag, card=None, level=Level.MET) == "Ohio Met"
    assert words(tag, card=Card(days=1), level=Level.MET) == "OH Ohio ★ Columbus Bronze"
    assert "hooks.svg" in draw(tag, card=Card(days=2), level=Level.KNOWN)
    assert "Buckeye" in words(tag, card=Card(days=4), level=Level.KNOWN)


def test_progress_counts_only_the_set():
    levels = {"AZ": Level.KNOWN, "NM": Level.MET, "OK": Level.MET, "OH": Level.KNOWN}
    text = words("{% set_progress states levels %}", states=["AZ", "NM", "OK"], levels=levels)
    assert text == "1 Known 2 Met"
    levels = dict.fromkeys(levels, Level.NOT_MET)
    assert words("{% set_progress states levels %}", states=["AZ"], levels=levels) == "1 To meet"


def test_only_a_fresh_prize_is_celebrated():
    prize = Gain(stars=1, new_cards=[Card(state="OH")])
    assert "data-celebrate" in draw("{% show_gain gain celebrate=True %}", gain=prize)
    assert "data-celebrate" not in draw("{% show_gain gain %}", gain=prize)
    assert "data-celebrate" not in draw("{% show_gain gain celebrate=True %}", gain=Gain(stars=1))
    assert words("{% show_gain gain %}", gain=Gain()) == ""


def test_every_picture_is_in_its_sprite():
    silver = [Card(state="OH", days=2)]
    gain = Gain(1, Stars(5).unlocked, silver, silver)
    markup = draw("{% show_gain gain %}{% star_meter stars %}", gain=gain, stars=Stars(5))
    for sprite, pictures in sprite_contents().items():
        used = set(re.findall(rf'{sprite}#([^"]+)', markup))
        assert used
        assert used <= set(pictures)
