"""The guided first hand of Americana."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from classroom.activities.cards.guides.arranging import cards, dealt
from classroom.activities.cards.guides.script import Cue, Guide, play, step, watch
from games.engine.play import Match
from games.rules.americana import NEW_WORD, OpenWord, Spell

# A new word's id is the number of the turn that began it.
UTAH, BOSTON = 1, 100


def _start() -> Match:
    laid = cards("ME/Boise")
    return dealt(
        "americana",
        mine="UT/Dover OH/Lincoln TX/Madison WY/Olympia NV/Frankfort",
        theirs="TN/Juneau AZ/Pierre HI/Raleigh SC/Denver KY/Albany",
        draw="FL/Concord GA/Richmond IA/Lansing VT/Phoenix MI/Jackson",
        laid=laid,
        words=(OpenWord(BOSTON, laid, "B", changed=0),),
    )


def _word(word: int, say: StrPromise) -> Cue:
    target = f'[data-word="{word}"]'
    return Cue(say, target, f'{target}[aria-pressed="true"]')


def _letter(card_id: str, letter: str, say: StrPromise) -> Cue:
    target = f'[data-letters-of="{card_id}"] [data-letter="{letter}"]'
    return Cue(say, target, f'{target}[aria-pressed="true"]')


GUIDE = Guide(
    "americana",
    _start,
    (
        step(
            _("Start a word"),
            play(
                Spell(NEW_WORD, "UT", "U"),
                _letter("UT", "U", _("Cards give you first letters, so press Utah to get a U.")),
                Cue(_("Press “Play” to start a new word with it."), "#spell"),
            ),
            watch(
                _("You can always start a word, and anyone can add to it."),
                Spell(UTAH, "TN KY HI", "TAH"),
                look=f"#word-{UTAH}",
            ),
            watch(_("%(bot)s finished UTAH, and whoever finishes a word gets the points.")),
        ),
        step(
            _("Add a letter"),
            play(
                Spell(BOSTON, "OH", "O"),
                _word(BOSTON, _("This B could become BOSTON, so press it.")),
                _letter("OH", "O", _("Press Ohio to add an O.")),
                Cue(_("You have no S to go on with, so press “Play.”"), "#spell"),
            ),
            watch(
                _("The Word Bank shows what BO could become."),
                Spell(BOSTON, "SC", "S"),
                look=f"#word-{BOSTON} .word__bank",
            ),
        ),
        step(
            _("Finish a word"),
            play(
                Spell(BOSTON, "TX WY NV", "TON"),
                _word(BOSTON, _("%(bot)s added an S, so press BOS and finish it!")),
                _letter("TX", "T", _("Press Texas for the T.")),
                _letter("WY", "O", _("Cities give letters too, so press Olympia for the O.")),
                _letter("NV", "N", _("Press Nevada for the N.")),
                Cue(_("That spells BOSTON, so play it!"), "#spell"),
            ),
            watch(_("You won all six cards, and their blue numbers add up to %(points)d!")),
        ),
    ),
    moral=_("Finish words about America. A wild is any letter. The highest score wins."),
)
