from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from classroom.console.forms import GamePlanForm, initial_from
from classroom.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.rosters.selectors import enrolled
from classroom.sessions.selectors import current_step, open_session
from classroom.tables.boards.page import table_page_context
from classroom.tables.boards.registry import BOARDS
from classroom.tables.models import Seat
from classroom.tables.services.opening import open_try_out, plan_game

SESSIONS_PER_PAGE = 20
TRIED_SETTINGS = "tried_settings"


@require_GET
@teacher_required
def class_home(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    past = school_class.sessions.exclude(ended_at=None).order_by("-opened_at")
    pages = Paginator(past.prefetch_related("steps__game_plan"), SESSIONS_PER_PAGE)
    context = {
        "school_class": school_class,
        "head_count": enrolled(school_class).count(),
        "session": open_session(school_class),
        "past": pages.get_page(request.GET.get("page")),
    }
    return render(request, "console/class.html", context)


@require_http_methods(["GET", "POST"])
@teacher_required
def plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    step = current_step(open_session(school_class))
    if step and step.is_running:
        return redirect("console:session", step.session_id)
    initial = initial_from(step.game_plan) if step else None
    if "tried" in request.GET:
        initial = request.session.get(TRIED_SETTINGS, initial)

    form = GamePlanForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        if "try" not in request.POST:
            return redirect("console:session", plan_game(school_class, form.plan()).session_id)
        request.session[TRIED_SETTINGS] = initial_from(form.plan())
        table = open_try_out(signed_in_teacher(request), school_class, form.plan())
        return redirect("console:try-out", table.pk)
    context = {"school_class": school_class, "form": form, "boards": BOARDS.values()}
    return render(request, "console/plan.html", context)


@require_GET
@teacher_required
def try_out(request: HttpRequest, try_out_id: int) -> HttpResponse:
    seats = Seat.objects.filter(table__tried_by=signed_in_teacher(request), is_bot=False)
    seat = get_object_or_404(seats.select_related("table"), table_id=try_out_id)
    if seat.table.finished_at:
        stream = reverse("console:stream", args=[seat.table.school_class_id])
    else:
        stream = reverse("tables:stream", args=[try_out_id])
    return render(request, "console/try_out.html", {**table_page_context(seat), "stream": stream})
