from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from classroom.learning.models import Observation
from classroom.learning.sightings import record_sightings
from classroom.lessons.following import Visit, visit_of
from classroom.pages.atlas.bookmarks import Bookmark
from classroom.pages.atlas.screens import screen_context
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.replies import accepted


@require_GET
@student_required
def home(request: HttpRequest, child: Enrollment) -> HttpResponse:
    visit = visit_of(request, child)
    if visit.must_leave:
        return redirect("student:home")
    context = {"stream": visit.stream, "live_url": f"{request.path}?during={visit.during}"}
    # The live region is only the top bar, and fetching it again is no new look at a state.
    if "HX-Request" not in request.headers:
        context |= _open_at_bookmark(request, child, visit)
    return render(request, "pages/atlas/home.html", context)


@require_GET
@student_required
def look(request: HttpRequest, child: Enrollment) -> HttpResponse:
    """The map and the state's panel, after a tap."""
    visit = visit_of(request, child)
    if visit.must_leave:
        return redirect("student:home")
    return render(request, "pages/atlas/_atlas.html", _open_at_bookmark(request, child, visit))


@repeatable
@require_POST
@student_required
def seen(request: HttpRequest, child: Enrollment) -> HttpResponse:
    """The child is turning away from a state that has been on their screen for a while."""
    _record_look(child, Bookmark.from_query(request.POST))
    return accepted()


def _open_at_bookmark(request: HttpRequest, child: Enrollment, visit: Visit) -> dict[str, Any]:
    bookmark = Bookmark.from_query(request.GET)
    _record_look(child, bookmark)
    context = screen_context(child, bookmark)
    query = context["bookmark"].query | {"during": visit.during}
    return context | {"query": query, "address": reverse("atlas:home", query=query)}


def _record_look(child: Enrollment, bookmark: Bookmark) -> None:
    if facts := bookmark.facts_shown:
        record_sightings(child.student, facts, Observation.Source.SHOWN)
