"""A child's own map. Nothing on it comes from a classmate."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.learning.rewards.levels import Level, levels
from classroom.lessons.between_steps import between_steps
from classroom.pages.reports.child_report import child_report
from classroom.pages.reports.forms import chosen_skill
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from geography.facts import Skill


@require_GET
@student_required
@between_steps
def mine(request: HttpRequest, child: Enrollment, stream: str) -> HttpResponse:
    report = child_report(child)
    # Capitals come first, since the child's home and cards go by them.
    skill = chosen_skill(request, Skill.CAPITAL)
    level_of = levels(report.knowledge, skill)
    counts = Counter(level_of.values())
    context = {
        "child": child,
        "stream": stream,
        "skill": skill,
        "skills_met": report.skills_met,
        "levels": level_of,
        "counts": {level.name.lower(): counts[level] for level in Level},
    }
    with timezone.override(school_time_zone()):
        return render(request, "pages/reports/mine.html", context)
