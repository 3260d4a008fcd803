"""A child's own page. Nothing on it comes from a classmate."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.learning.marks import Tally
from classroom.learning.selectors import progress
from classroom.learning.wording import region_title
from classroom.lessons.selectors import class_is_busy
from classroom.lessons.waiting import mark_present
from classroom.pages.reports.child_report import child_report
from classroom.pages.reports.forms import chosen_skill
from classroom.pages.reports.levels import Level
from classroom.pages.reports.mastery import ChildSkill
from classroom.pages.reports.milestones import milestones
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required


@require_GET
@student_required
def mine(request: HttpRequest, child: Enrollment) -> HttpResponse:
    stream = mark_present(child)
    if class_is_busy(child.school_class):
        return redirect("student:home")
    report = child_report(child)
    standing = report.skills[chosen_skill(request, report.main.skill)]
    context = {
        "child": child,
        "stream": stream,
        "report": report,
        "standing": standing,
        "regions": _regions(standing),
        "tracks": milestones(progress([child.student_id])),
    }
    with timezone.override(school_time_zone()):
        return render(request, "pages/reports/mine.html", context)


def _regions(standing: ChildSkill) -> list[tuple[str, Tally]]:
    states = Counter(spot.state.region for spot in standing.spots)
    known = Counter(spot.state.region for spot in standing.spots if spot.level is Level.KNOWN)
    return [(region_title(name), Tally(known[name], states[name])) for name in sorted(states)]
