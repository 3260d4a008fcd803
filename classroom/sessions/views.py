from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from classroom.live.hub import Update
from classroom.live.streams import open_stream
from classroom.rosters.channels import student_channel
from classroom.rosters.models import Enrollment
from classroom.sessions.channels import waiting_channel
from classroom.sessions.selectors import open_session
from classroom.sessions.waiting import stage_of
from classroom.signin.guards import student_required


@require_GET
@student_required
def stream(request: HttpRequest, child: Enrollment) -> HttpResponse:
    def catch_up() -> Update:
        stage = stage_of(open_session(child.school_class))
        return Update(restart=stage != request.GET.get("stage"))

    channels = [waiting_channel(child.school_class_id), student_channel(child.pk)]
    return open_stream(request, channels, catch_up)
