"""Putting together a session's plan."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.plans import lesson_plan
from classroom.activities.cards.tables.services.opening import plan_game
from classroom.lessons import services as sessions
from classroom.lessons.guards import taught_session, taught_step
from classroom.lessons.models import Step
from classroom.lessons.selectors import open_session
from classroom.pages.teacher import services
from classroom.pages.teacher.focusing import focus_around
from classroom.pages.teacher.forms import ReuseForm, WarmUpForm
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.selectors import enrolled
from classroom.web.ui.state_picker import known_states
from games.registry import GAMES
from games.rules.options import FOCUS
from geography.facts import Skill

SESSIONS_PER_PAGE = 20


@require_GET
@teacher_required
def class_home(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    past = school_class.sessions.exclude(ended_at=None).order_by("-opened_at")
    steps = Prefetch("steps", Step.objects.select_related("game_plan", "quiz", "warm_up"))
    pages = Paginator(past.prefetch_related(steps), SESSIONS_PER_PAGE)
    context = {
        "school_class": school_class,
        "head_count": enrolled(school_class).count(),
        "session": open_session(school_class),
        "past": pages.get_page(request.GET.get("page")),
    }
    return render(request, "pages/teacher/class.html", context)


@require_POST
@teacher_required
def free_play(request: HttpRequest, class_id: int) -> HttpResponse:
    services.set_free_play(taught_class(request, class_id), request.POST.get("allowed") == "yes")
    return redirect("console:class", class_id)


@require_http_methods(["GET", "POST"])
@teacher_required
def warm_up(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = WarmUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        step = services.plan_warm_up(school_class, **form.cleaned_data)
        return redirect("console:session", step.session_id)
    return render(
        request, "pages/teacher/warm_up.html", {"school_class": school_class, "form": form}
    )


@require_POST
@teacher_required
def teach(request: HttpRequest, class_id: int) -> HttpResponse:
    """From a weak spot to a plan: a warm-up on it, then a game where one teaches that skill."""
    school_class = taught_class(request, class_id)
    skill, states = (
        request.POST.get("skill"),
        known_states(request.POST.get("states", "").split(",")),
    )
    if skill not in list(Skill) or not states:
        messages.error(request, _("That link names no skill or no state. Pick them here."))
        return redirect("console:warm-up", class_id)
    step = services.plan_warm_up(school_class, skill, states)
    for key, board in BOARDS.items():
        if board.skill == skill and FOCUS in GAMES[key].options:
            focus = focus_around(states, connected=skill == Skill.BORDER)
            plan_game(school_class, lesson_plan(key, focus=focus))
            break
    return redirect("console:session", step.session_id)


@require_POST
@teacher_required
def reuse(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    form = ReuseForm(request.POST, teacher=signed_in_teacher(request))
    if not form.is_valid():
        messages.error(request, _("Pick one of your classes."))
        return redirect("console:session", session_id)
    school_class = form.cleaned_data["school_class"] or session.school_class
    return redirect("console:session", services.reuse_plan(session, school_class).pk)


@require_POST
@teacher_required
def move_earlier(request: HttpRequest, step_id: int) -> HttpResponse:
    step = taught_step(request, step_id)
    sessions.move_earlier(step)
    return redirect("console:session", step.session_id)


@require_POST
@teacher_required
def drop_step(request: HttpRequest, step_id: int) -> HttpResponse:
    step = taught_step(request, step_id)
    sessions.drop_step(step)
    if step.session.pk is None:
        return redirect("console:class", step.session.school_class_id)
    return redirect("console:session", step.session.pk)
