"""Setting up a game, and trying it out."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.planning.forms import GamePlanForm, initial_from
from classroom.activities.cards.tables.boards.page import table_page_context
from classroom.activities.cards.tables.models import GamePlan, Seat
from classroom.activities.cards.tables.services.opening import open_try_out, plan_game, replan_game
from classroom.lessons.guards import taught_step
from classroom.lessons.models import Step
from classroom.lessons.selectors import open_session
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass

# The session key that keeps the form's values during a try-out.
TRIED = "tried_plan"


@require_http_methods(["GET", "POST"])
@teacher_required
def plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    session = open_session(school_class)
    last = GamePlan.objects.filter(step__session=session).order_by("step__position").last()
    return _game_form(request, school_class, last, adds_to_plan=session is not None)


@require_http_methods(["GET", "POST"])
@teacher_required
def change(request: HttpRequest, step_id: int) -> HttpResponse:
    step = taught_step(request, step_id)
    if step.started_at or step.kind != GamePlan.STEP_KIND:
        return redirect("console:session", step.session_id)
    return _game_form(request, step.session.school_class, step.game_plan, step=step)


def _game_form(
    request: HttpRequest,
    school_class: SchoolClass,
    like: GamePlan | None,
    step: Step | None = None,
    adds_to_plan: bool = False,
) -> HttpResponse:
    initial = initial_from(like) if like else None
    if "tried" in request.GET:
        initial = request.session.get(TRIED, {}).get("settings", initial)
    teacher, data = signed_in_teacher(request), request.POST if request.method == "POST" else None
    form = GamePlanForm(data, initial=initial, teacher=teacher, school_class=school_class)
    if form.is_valid():
        if "try" in request.POST:
            request.session[TRIED] = {"settings": initial_from(form.plan()), "from": request.path}
            table = open_try_out(teacher, school_class, form.plan())
            return redirect("cards:try-out", table.pk)
        step = replan_game(step, form.plan()) if step else plan_game(school_class, form.plan())
        return redirect("console:session", step.session_id)
    context: dict[str, Any] = {"school_class": school_class, "form": form, "step": step}
    context |= {"boards": BOARDS.values(), "adds_to_plan": adds_to_plan}
    return render(request, "activities/cards/planning/plan.html", context)


@require_GET
@teacher_required
def try_out(request: HttpRequest, try_out_id: int) -> HttpResponse:
    seats = Seat.objects.filter(table__tried_by=signed_in_teacher(request), is_bot=False)
    seat = get_object_or_404(seats.select_related("table"), table_id=try_out_id)
    class_id = seat.table.school_class_id
    if seat.table.finished_at:
        stream = reverse("rosters:stream", args=[class_id])
    else:
        stream = reverse("tables:stream", args=[try_out_id])
    setup = request.session.get(TRIED, {}).get("from", reverse("cards:plan", args=[class_id]))
    context = {**table_page_context(seat), "stream": stream, "setup_url": f"{setup}?tried"}
    return render(request, "activities/cards/planning/try_out.html", context)
