from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.operations.demo import services
from classroom.people.rosters.guards import signed_in_teacher, teacher_required
from classroom.web.pools import Pool, thread_pool


@thread_pool(Pool.LONG_JOBS)
@teacher_required
@require_POST
def add(request: HttpRequest) -> HttpResponse:
    # Not a task: the worker's one thread must stay free for bots and turn timers.
    try:
        school_class = services.add_demo(signed_in_teacher(request))
    except services.DemoRemovedError:
        messages.error(request, _("The demo class was removed while it was being made."))
        return redirect("rosters:classes")
    return redirect("reports:class", school_class.pk)


@thread_pool(Pool.LONG_JOBS)
@teacher_required
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    services.remove_demo(signed_in_teacher(request))
    messages.success(request, _("The demo class is removed."))
    return redirect("rosters:classes")
