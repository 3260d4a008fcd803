"""A child's home page, which shows whatever their class is doing now."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.lessons.activity import activities, activity_of
from classroom.lessons.selectors import current_step, latest_step, open_session
from classroom.lessons.waiting import mark_present
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.web.ui.cards import Face
from games.rules.deck import WILDS


@require_GET
@student_required
def home(request: HttpRequest, child: Enrollment) -> HttpResponse:
    for activity in activities():
        if page := activity.page_in_progress(request, child):
            return page

    stream, session = mark_present(child), open_session(child.school_class)
    step, upcoming = latest_step(session), current_step(session)
    class_is_busy = bool(step and step.is_running)
    context: dict[str, Any] = {"child": child, "stream": stream, "class_is_busy": class_is_busy}
    if upcoming and not upcoming.started_at:
        context["upcoming"] = upcoming
        if not class_is_busy:
            context["upcoming_panel"] = activity_of(upcoming).upcoming_panel(upcoming)
    if step and (page := activity_of(step).child_page(request, child, step, context)):
        return page

    context |= {
        "latest_step": step,
        "to_do_panels": [panel for each in activities() if (panel := each.to_do_panel(child))],
        "wilds": WILDS[:5],
        "face": Face(),
    }
    with timezone.override(school_time_zone()):
        return render(request, "pages/student/waiting.html", context)
