"""What every page of a signed-in child has: their language and settings, and the pause cover."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.web.live.hub import Update
from classroom.web.live.streams import open_stream
from classroom.web.ui.replies import refused

HEADER = "Stateside-Viewer"


def cover_channel(class_id: int) -> str:
    return f"cover:{class_id}"


def page_state(child: Enrollment) -> str:
    """For `viewer.js`, which reloads a page that was drawn with another `look`."""
    student = child.student
    look: list[Any] = [child.pk, student.language, student.timer]
    look += [student.read_aloud, student.fewer_choices, student.large_text, student.no_motion]
    return json.dumps({"covered": child.school_class.paused_at is not None, "look": look})


def refused_for_pause() -> HttpResponse:
    message = _("The lesson is paused, so that did not count. You can try it again after.")
    return refused(message, HTTPStatus.LOCKED)


def open_child_stream(
    request: HttpRequest, child: Enrollment, channels: Iterable[str], catch_up: Callable[[], Update]
) -> HttpResponse:
    """A stream that also follows the child's sign-in and the class's pause."""

    def with_cover() -> Update:
        update = catch_up()
        paused = SchoolClass.objects.filter(pk=child.school_class_id, paused_at__isnull=False)
        return replace(update, covered=paused.exists())

    own = [student_channel(child.pk), cover_channel(child.school_class_id)]
    return open_stream(request, [*channels, *own], with_cover)
