from collections.abc import Callable
from functools import partial, wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from classroom.activities.cards.tables.models import Seat
from classroom.activities.cards.tables.selectors import own_seat
from classroom.people.signin.guards import respond_to_child, serve_child, signed_in_enrollment


def seat_required(
    view: Callable[[HttpRequest, Seat], HttpResponse],
) -> Callable[[HttpRequest, int], HttpResponse]:
    """Pass the view the visitor's own seat: a child's, or a teacher's in a try-out."""

    @wraps(view)
    def guarded(request: HttpRequest, table_id: int) -> HttpResponse:
        child = signed_in_enrollment(request)
        seat = own_seat(table_id, child) if child else None
        if child and seat:
            return respond_to_child(request, child, partial(view, request, seat))
        if request.user.is_authenticated:
            seats = Seat.objects.filter(table_id=table_id, table__tried_by=request.user)
            seat = seats.filter(is_bot=False).select_related("table").first()
        if seat:
            return view(request, seat)
        if child:
            serve_child(request, child)
        if child or request.user.is_authenticated:
            raise Http404
        return redirect("signin:code")

    return guarded
