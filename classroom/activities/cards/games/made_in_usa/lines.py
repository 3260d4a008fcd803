"""Each event as a line of the story."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.activities.cards.games.made_in_usa.cards import WIND_WORDS, card_name, suited_name
from classroom.activities.cards.tables.boards.base import Line
from games.engine.events import Event
from games.engine.protocol import Ending
from games.rules.made_in_usa import events
from games.rules.made_in_usa.cards import Kind
from games.rules.made_in_usa.options import limit_of
from games.rules.made_in_usa.rounds import STALEMATE_TURNS
from games.rules.made_in_usa.state import UsaView


def line_for(event: Event, view: UsaView) -> Line | None:
    match event:
        case events.Laid():
            return _laid(event)
        case events.Drew(seat, 0):
            return Line(seat, _("had nothing to draw: the pile is empty."))
        case events.Drew(seat, count) if seat != view.seat:
            text = ngettext("drew %d card.", "drew %d cards.", count)
            return Line(seat, text % count)
        case events.Took(seat, cards):
            return Line(seat, _("drew: %s.") % ", ".join(map(card_name, cards)))
        case events.Traded(seat, gave, got):
            names = {"gave": card_name(gave), "got": card_name(got)}
            return Line(seat, _("passed the %(gave)s and got the %(got)s.") % names)
        case events.BlockadeAimed(seat):
            return Line(seat, _("played a Blockade!"))
        case events.BlockadeAnswered(seat, True):
            return Line(seat, _("canceled the Blockade with Don’t Tread on Me!"))
        case events.BlockadeAnswered(seat):
            return Line(seat, _("got blockaded."))
        case events.Lifted(seat, True):
            return Line(seat, _("lifted the Blockade!"))
        case events.Lifted(seat):
            return Line(seat, _("got rid of a Lift Blockade."))
        case events.SatOut(seat, freed):
            return Line(seat, _("sat out the turn."), _("That Blockade is over.") if freed else "")
        case events.CardPutBack(seat):
            return Line(seat, _("put a card under the draw pile."))
        case events.EasedOut(seat):
            return Line(seat, _("had only Don’t Tread on Me left, and discarded it."))
        case events.WindTurned(seat, wind):
            return Line(seat, _("turned %s!") % WIND_WORDS[wind][0], wind_effect(event))
        case events.RoundDropped(number):
            why = _("Not everyone had a turn in it, so its cards cost nothing.")
            return Line(None, _("Round %d does not count.") % number, why)
        case events.RoundScored():
            return _scored(event, view)
    return None


def wind_effect(event: events.WindTurned) -> str:
    if event.took_effect:
        return str(WIND_WORDS[event.wind][1])
    return _("It does nothing after going out.")


def _laid(event: events.Laid) -> Line:
    if event.card.kind is Kind.WILD:
        text = _("laid a wild as the %s.")
    else:
        text = _("laid the %s and took the wild.") if event.took_wild else _("laid the %s.")
    return Line(event.seat, text % suited_name(event.space.suit, event.space.rank))


def _scored(event: events.RoundScored, view: UsaView) -> Line:
    """The line for a round's end. It has no points, since the story would show them as a gain."""
    why = [_ending(event, view)]
    if view.seat is None:
        why.append(_("Every card left in a hand costs its holder points."))
    elif penalty := event.penalties[view.seat]:
        why.append(_("The cards left in your hand cost %d points.") % penalty)
    if event.ending:
        why.append(_("The lowest total wins."))
    if event.went_out:
        seat, text = event.went_out[0], _("went out and ended round %d!")
    else:
        seat, text = None, _("Round %d is over.")
    return Line(seat, text % event.round, " ".join(filter(None, why)))


def _ending(event: events.RoundScored, view: UsaView) -> str:
    match event.ending:
        case Ending.LIMIT:
            return _("A total went over %d.") % limit_of(view.options)
        case Ending.CARD:
            return _("The Game Over card was turned.")
        case Ending.HALT:
            return _("The game was stopped, so every hand was scored.")
        case Ending.BELL:
            return _("Time ran out, so every hand was scored.")
    return _("Nobody laid a card for %d turns.") % STALEMATE_TURNS if event.stalemate else ""
