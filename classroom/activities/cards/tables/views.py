"""A seat's live stream, and the requests that a board posts."""

from http import HTTPStatus

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.activities.cards.tables.boards.refusals import explain
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.guards import seat_required
from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import position_of, seat_channel
from classroom.activities.cards.tables.services.moves import PausedError, submit_move
from classroom.activities.cards.tables.services.seats import give_back
from classroom.activities.cards.words.services import new_word_letters, suggest_word
from classroom.lessons.channels import waiting_channel
from classroom.lessons.selectors import class_is_busy
from classroom.people.signin.viewer import open_child_stream, refused_for_pause
from classroom.web.live.hub import Update
from classroom.web.live.streams import open_stream
from classroom.web.pools import Pool, thread_pool
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.replies import accepted, refused
from games.engine.errors import GameError, MalformedMoveError

SEEN_FIELD = forms.IntegerField(min_value=0, max_value=999_999_999)


@require_GET
@seat_required
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    is_free_play = seat.enrollment_id is not None and seat.table.step_id is None

    def catch_up() -> Update:
        table = get_object_or_404(Table, pk=seat.table_id)
        if table.finished_at or (is_free_play and class_is_busy(table.school_class)):
            return Update(restart=True)
        position = position_of(table)
        now = position.seats[seat.index]
        if now.is_bot or now.enrollment_id != seat.enrollment_id:
            return Update(restart=True)
        return Update(render_fragments(position, seat.index), table.revision)

    channels = [seat_channel(seat.table_id, seat.index)]
    if is_free_play:
        channels.append(waiting_channel(seat.table.school_class_id))
    if seat.enrollment:
        return open_child_stream(request, seat.enrollment, channels, catch_up)
    return open_stream(request, channels, catch_up)


@repeatable
@thread_pool(Pool.PLAY)
@require_POST
@seat_required
def move(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        submit_move(seat, _moves_seen(request), request.POST.dict())
    except PausedError:
        return refused_for_pause()
    except GameError as error:
        return refused(explain(error, seat.table.game), _status(error))
    return accepted()


def _moves_seen(request: HttpRequest) -> int:
    """How many moves the sender's board showed, which tells a stale move from a fresh one."""
    try:
        seen: int = SEEN_FIELD.clean(request.POST.get("seen"))
    except ValidationError:
        raise MalformedMoveError("bad-field", field="seen") from None
    return seen


def _status(error: GameError) -> HTTPStatus:
    if isinstance(error, MalformedMoveError):
        return HTTPStatus.BAD_REQUEST
    return HTTPStatus.CONFLICT if error.code == "stale" else HTTPStatus.UNPROCESSABLE_ENTITY


@repeatable
@require_POST
@seat_required
def back(request: HttpRequest, seat: Seat) -> HttpResponse:
    give_back(seat)
    return accepted()


@require_POST
@seat_required
def suggest(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        letters = new_word_letters(seat.table.school_class, request.POST.get("word", ""))
        if seat.enrollment:
            suggest_word(seat.enrollment, letters)
            reply = _("%(word)s went to your teacher. Play on!") % {"word": letters}
        else:
            reply = _("In a lesson, %(word)s would now wait for you to allow it.") % {
                "word": letters
            }
    except ValidationError as error:
        reply = error.messages[0]
    return render(request, "activities/cards/games/americana/suggested.html", {"reply": reply})
