from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.replay.facts import review_of
from classroom.activities.cards.replay.frames import frame_context
from classroom.activities.cards.replay.guards import (
    is_kept_for_them,
    is_needed_in_class,
    own_table,
    taught_table,
)
from classroom.activities.cards.replay.selectors import own_evidence, record_of, timeline_of
from classroom.activities.cards.tables.models import Table
from classroom.activities.cards.tables.selectors import seat_in
from classroom.activities.cards.tables.services.rematches import join_rematch_later
from classroom.learning.models import Observation
from classroom.learning.sightings import record_sightings
from classroom.lessons.selectors import open_session, running_step
from classroom.lessons.waiting import mark_present
from classroom.people.rosters.guards import teacher_required
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.web.ui.downloads import save_as
from games.record import write_record


@require_GET
@student_required
def facts(request: HttpRequest, child: Enrollment, table_id: int) -> HttpResponse:
    table = own_table(child, table_id)
    # A classmate's rematch restarts this page. The child reads on, and joins when they are ready.
    join_rematch_later(child)
    stream = mark_present(child)
    step = running_step(open_session(child.school_class))
    seat = seat_in(step, child) if step else None
    if is_needed_in_class(step, seat):
        return redirect("student:home")
    review = review_of(own_evidence(table, child.pk))
    if capitals := review.capitals_shown:
        record_sightings(child.student, capitals, Observation.Source.SHOWN)
    context = {
        "child": child,
        "table": table,
        "board": BOARDS[table.game],
        "stream": stream,
        "review": review,
        "rematch_waits": is_kept_for_them(seat),
    }
    return render(request, "activities/cards/replay/facts.html", context)


@require_GET
@teacher_required
def replay(request: HttpRequest, table_id: int) -> HttpResponse:
    """`?move=` is how many moves have been made. The page's script asks for the frame alone."""
    table = taught_table(request, table_id)
    # The page counts only the moves that it shows. This copy is never saved.
    table.move_count = len(timeline_of(table).matches) - 1
    field = forms.IntegerField(min_value=0, max_value=table.move_count)
    try:
        number = field.clean(request.GET.get("move", "0"))
    except ValidationError:
        raise Http404 from None
    context = frame_context(table, number) | {"table": table, "board": BOARDS[table.game]}
    if "HX-Request" in request.headers:
        return render(request, "activities/cards/replay/frame.html", context)
    context["scoring_moves"] = " ".join(map(str, timeline_of(table).scoring_moves))
    return render(request, "activities/cards/replay/replay.html", context)


@require_GET
@teacher_required
def record(request: HttpRequest, table_id: int) -> HttpResponse:
    table = taught_table(request, table_id)
    content = write_record(record_of(table).without_aids())
    response = HttpResponse(content, content_type="application/json")
    save_as(response, _file_name(table))
    return response


def _file_name(table: Table) -> str:
    """The name holds no typed text, so it names no child and suits every file system."""
    started = timezone.localtime(table.started_at)
    seating = f"-table-{table.number}" if table.step_id else ""
    return f"{table.game}-{started:%Y-%m-%d-%H%M}{seating}-game-{table.pk}.json"
