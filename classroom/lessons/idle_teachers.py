"""Signs out a teacher who has been idle, unless their lesson is still running."""

from datetime import datetime, timedelta

from django.contrib import auth, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.lessons.models import Session
from classroom.people.accounts.activity import last_active, note_activity
from classroom.people.accounts.middleware import is_teachers_page
from classroom.web.live.streams import CONTENT_TYPE as EVENT_STREAM
from classroom.web.ui.middleware import Handler

IDLE_LIMIT = timedelta(hours=1)
# Teachers forget to end sessions, so an open one is not always a running lesson.
LONGEST_STEP = timedelta(hours=4)
CHILDREN_GONE_AFTER = timedelta(minutes=15)
SCHOOL_DAY = timedelta(hours=8)


def sign_out_idle_teachers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if auth.SESSION_KEY in request.session and _has_expired(request):
            auth.logout(request)
            if is_teachers_page(request):
                _explain_sign_out(request)
        response = get_response(request)
        if auth.SESSION_KEY in request.session and _counts_as_activity(request, response):
            note_activity(request)
        return response

    return middleware


def _has_expired(request: HttpRequest) -> bool:
    active_at = last_active(request)
    idle_for = timezone.now() - active_at
    if idle_for < IDLE_LIMIT:
        return False
    teacher_id = int(request.session[auth.SESSION_KEY])
    return idle_for >= SCHOOL_DAY or not _is_teaching(teacher_id, since=active_at + IDLE_LIMIT)


def _is_teaching(teacher_id: int, since: datetime) -> bool:
    """A lesson opened later, from another computer, does not bring an expired sign-in back."""
    now = timezone.now()
    lessons = Session.objects.filter(
        school_class__teachers=teacher_id, ended_at=None, opened_at__lte=since
    )
    step_is_running = Q(steps__started_at__gt=now - LONGEST_STEP, steps__finished_at=None)
    child_is_there = Q(school_class__enrollments__sign_ins__seen_at__gt=now - CHILDREN_GONE_AFTER)
    return lessons.filter(step_is_running).exists() or lessons.filter(child_is_there).exists()


def _counts_as_activity(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Live pages fetch themselves and open streams with nobody at the keyboard."""
    if request.method == "POST":
        return True
    is_stream = response.get("Content-Type", "").startswith(EVENT_STREAM)
    return is_teachers_page(request) and not is_stream and "HX-Request" not in request.headers


def _explain_sign_out(request: HttpRequest) -> None:
    messages.info(request, _("You were signed out after an hour away. Sign in to go on."))
    if request.method == "POST":
        messages.warning(request, _("What you just sent was not saved."))
