"""A child's page for Learn, alone or in a lesson."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import replace_url

from classroom.activities.learn import services
from classroom.activities.learn.guards import may_learn
from classroom.activities.learn.screens import screen_context
from classroom.activities.learn.selectors import material_of
from classroom.learning.questions.responses import BadResponse
from classroom.lessons.waiting import turn_up
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.web.ui.replies import refused


@require_GET
@student_required
def home(request: HttpRequest, child: Enrollment) -> HttpResponse:
    """The child's round. With `?done`, a finished round shows its end and no new one starts."""
    stream = turn_up(child)
    material = material_of(child.school_class)
    step_id = str(material.step.pk if material.step else "")
    # The page fetches its top bar with the step that it was opened in, and leaves when that changes.
    drawn_in = request.GET.get("step")
    if not may_learn(child) or drawn_in not in (None, step_id):
        return redirect("student:home")
    context = {"stream": stream, "live_url": f"{request.path}?step={step_id}", "material": material}
    if "HX-Request" in request.headers:
        return render(request, "activities/learn/_top_bar.html", context)
    current = services.open_round(child, material, or_its_end="done" in request.GET)
    context |= screen_context(child, material, current)
    return render(request, "activities/learn/home.html", context)


@require_POST
@student_required
def turn(request: HttpRequest, child: Enrollment) -> HttpResponse:
    """The next screen. After a right answer it comes hidden, behind the praise."""
    if not may_learn(child):
        return redirect("student:home")
    material = material_of(child.school_class)
    try:
        current, right = services.take_turn(child, material, request.POST)
    except BadResponse as error:
        return refused(str(error), HTTPStatus.BAD_REQUEST)
    context = screen_context(child, material, current, right)
    response = render(request, "activities/learn/_round.html", context)
    return response if context["turn"] else replace_url(response, f"{reverse('learn:home')}?done")
