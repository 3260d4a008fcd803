"""What a teacher does that reaches both the session and its tables."""

from django.db import transaction

from classroom.live import publish
from classroom.rosters.models import SchoolClass
from classroom.sessions import services as sessions
from classroom.sessions.models import Session
from classroom.tables.boards.registry import BOARDS
from classroom.tables.channels import seat_channel
from classroom.tables.models import Seat, Table
from classroom.tables.services.moves import send_notice
from classroom.words import services as words
from games.engine.moves import AllowWord, Halt


def stop_game(session: Session) -> None:
    send_notice(Table.objects.filter(step__session=session), Halt())


@transaction.atomic
def end_session(session: Session) -> None:
    stop_game(session)
    sessions.end_session(session)


@transaction.atomic
def discard_session(session: Session) -> None:
    playing = Seat.objects.filter(table__step__session=session, table__finished_at=None)
    for table_id, index in playing.values_list("table_id", "index"):
        publish.restart(seat_channel(table_id, index))
    sessions.discard_session(session)


@transaction.atomic
def allow_word(school_class: SchoolClass, letters: str) -> None:
    """The word counts at once, also in games under way."""
    words.allow_word(school_class, letters)
    word_games = [key for key, board in BOARDS.items() if board.takes_words]
    send_notice(school_class.tables.filter(game__in=word_games), AllowWord(letters))
