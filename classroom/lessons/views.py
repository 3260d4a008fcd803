from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from classroom.lessons.channels import waiting_channel
from classroom.lessons.selectors import open_session
from classroom.lessons.waiting import stage_of
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.people.signin.viewer import open_child_stream
from classroom.web.live.hub import Update
from classroom.web.pools import Pool, thread_pool
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.replies import accepted


@require_GET
@student_required
def stream(request: HttpRequest, child: Enrollment) -> HttpResponse:
    def catch_up() -> Update:
        stage = stage_of(child, open_session(child.school_class))
        return Update(restart=stage != request.GET.get("stage"))

    return open_child_stream(request, child, [waiting_channel(child.school_class_id)], catch_up)


@repeatable
@thread_pool(Pool.PLAY)
@require_GET
@student_required
def check_in(request: HttpRequest, child: Enrollment) -> HttpResponse:
    """`student_required` does the work: it marks the child online, and reports a pause."""
    return accepted()
