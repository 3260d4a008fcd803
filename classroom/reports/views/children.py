"""A child's own page. Nothing on it comes from a classmate."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.accounts.selectors import school_time_zone
from classroom.learning.selectors import progress
from classroom.learning.wording import region_title
from classroom.live.hub import Update
from classroom.live.streams import open_stream
from classroom.quizzes.selectors.children import open_quizzes, quiz_history
from classroom.quizzes.selectors.scores import Status
from classroom.reports.child_report import child_report
from classroom.reports.figures import Level, Tally
from classroom.reports.guards import chosen_skill
from classroom.reports.mastery import ChildSkill
from classroom.reports.milestones import milestones
from classroom.reports.selectors import finished_seats
from classroom.rosters.channels import student_channel
from classroom.rosters.models import Enrollment
from classroom.sessions.channels import waiting_channel
from classroom.sessions.models import Session
from classroom.sessions.selectors import current_step, open_session
from classroom.sessions.services import attend
from classroom.signin.guards import student_required

SCORES_SHOWN, QUIZZES_LOOKED_AT = 3, 10
DONE = (Status.FINISHED, Status.UNFINISHED)


@require_GET
@student_required
def mine(request: HttpRequest, child: Enrollment) -> HttpResponse:
    session = open_session(child.school_class)
    if session:
        attend(session, child)
    if _is_running(session):
        return redirect("desk:home")
    report = child_report(child)
    standing = report.skills[chosen_skill(request, report.main.skill)]
    quizzes = [quiz for quiz in quiz_history(child, QUIZZES_LOOKED_AT) if quiz.status in DONE]
    context = {
        "child": child,
        "stream": f"{reverse('reports:mine-stream')}?session={session.pk if session else ''}",
        "report": report,
        "standing": standing,
        "regions": _regions(standing),
        "tracks": milestones(progress([child.student_id])),
        "homework": open_quizzes(child),
        "quizzes": quizzes[::-1][:SCORES_SHOWN],
        "seats": finished_seats(child)[:SCORES_SHOWN],
    }
    with timezone.override(school_time_zone()):
        return render(request, "reports/mine.html", context)


@require_GET
@student_required
def stream(request: HttpRequest, child: Enrollment) -> HttpResponse:
    def catch_up() -> Update:
        session = open_session(child.school_class)
        is_new = request.GET.get("session", "") != str(session.pk if session else "")
        return Update(restart=is_new or _is_running(session))

    channels = [waiting_channel(child.school_class_id), student_channel(child.pk)]
    return open_stream(request, channels, catch_up)


def _is_running(session: Session | None) -> bool:
    step = current_step(session)
    return step is not None and step.is_running


def _regions(standing: ChildSkill) -> list[tuple[str, Tally]]:
    states = Counter(spot.state.region for spot in standing.spots)
    known = Counter(spot.state.region for spot in standing.spots if spot.level is Level.KNOWN)
    return [(region_title(name), Tally(known[name], states[name])) for name in sorted(states)]
