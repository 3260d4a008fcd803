"""The guided first hand of Build the Country."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from classroom.activities.cards.guides.arranging import card, dealt
from classroom.activities.cards.guides.script import (
    Beat,
    Cue,
    Guide,
    pick,
    play,
    play_card,
    send,
    step,
    watch,
)
from games.engine.play import Match
from games.rules.neighbors import Hint, Lay, SetDown, Stop
from games.rules.neighbors_table import Placed


def _start() -> Match:
    utah = card("UT/Dover")
    return dealt(
        "neighbors",
        mine="AZ/Boston NM/Salem OH/Austin ME/Topeka",
        theirs="ID/Albany IN/Helena VT/Juneau SC/Lincoln",
        draw="FL/Boise NJ/Denver GA/Pierre",
        laid=(utah,),
        table=(Placed("UT", utah),),
    )


def _lay(card_id: str, beside: str, to_pick: StrPromise, to_touch: StrPromise) -> Beat:
    piece = f"#piece-{beside}"
    return play(
        Lay(card_id, beside),
        pick(card_id, to_pick, look=piece),
        Cue(to_touch, f"{piece}, #label-{beside}", f"{piece}.is-chosen", keys="#beside"),
        Cue(_("Press “Lay it.”"), "#lay"),
    )


GUIDE = Guide(
    "neighbors",
    _start,
    (
        step(
            _("Lay a neighbor"),
            _lay(
                "AZ",
                "UT",
                _("Utah is on the map and Arizona touches it, so pick Arizona."),
                _("Now press the state that it touches: Utah."),
            ),
            watch(_("You scored %(points)d, the number on Arizona’s card!")),
        ),
        step(
            _("Keep going"),
            _lay(
                "NM",
                "AZ",
                _("It’s still your turn, and New Mexico touches Arizona, so pick it."),
                _("Press Arizona on the map."),
            ),
            play(Stop(), send(Stop(), _("Your other cards touch nothing yet, so end your turn."))),
            watch(
                _("You drew two new cards, and now it’s %(bot)s’s turn."),
                Lay("ID", "UT"),
                Stop(),
                look="#hand",
            ),
        ),
        step(
            _("Get a hint"),
            play_card(
                Hint("OH"),
                _("%(bot)s laid Idaho, so pick Ohio to see if it fits now."),
                _("A wrong guess costs 10, so ask for a hint when you’re not sure."),
                look="#piece-ID",
            ),
        ),
        step(
            _("No neighbor"),
            play_card(
                SetDown("OH"),
                _("Pick Ohio again."),
                _("Ohio’s neighbors aren’t on the map, so just set it down."),
            ),
            watch(
                _("That scores 0, but now anyone can build on Ohio."),
                Lay("IN", "OH"),
                Stop(),
                look="#piece-OH",
            ),
            watch(_("%(bot)s did, because Indiana touches Ohio!"), look="#piece-IN"),
        ),
    ),
    moral=_("Lay as many neighbors as you can each turn. The highest score wins."),
)
