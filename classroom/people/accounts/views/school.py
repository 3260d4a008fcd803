from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people.accounts import selectors, services
from classroom.people.accounts.forms import InvitationForm, SchoolForm
from classroom.people.accounts.guards import (
    administered_teacher,
    signed_in_administrator,
    teacher_required,
)
from classroom.people.accounts.network import is_open_to_other_computers
from classroom.web.address import student_address


@teacher_required
def school_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        signed_in_administrator(request)
    form = SchoolForm(request.POST or None, initial={"time_zone": selectors.school_time_zone().key})
    if not form.is_valid():
        return render(request, "people/accounts/settings.html", {"form": form})
    services.set_time_zone(form.cleaned_data["time_zone"])
    messages.success(request, _("The time zone is saved."))
    return redirect("accounts:settings")


@teacher_required
def teachers(request: HttpRequest) -> HttpResponse:
    signed_in_administrator(request)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invitee = form.cleaned_data["invitee"]
        # Not a redirect, which would have to store the link on its way to the next page.
        context = {
            "invitee": invitee,
            "link": student_address(request) + services.invite(invitee),
            "works_elsewhere": is_open_to_other_computers(request),
            "days": services.INVITATION_LIFETIME.days,
        }
        return render(request, "people/accounts/invitation.html", context)
    listed = {
        "form": form,
        "teachers": selectors.all_teachers().annotate(class_count=Count("classes")),
        "invitations": selectors.waiting_invitations(),
    }
    return render(request, "people/accounts/teachers.html", listed)


@teacher_required
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    signed_in_administrator(request)
    if services.revoke_invitation(invitation_id):
        messages.success(request, _("That link no longer works."))
    else:
        messages.warning(request, _("That link was already used or gone. Check the teachers."))
    return redirect("accounts:teachers")


@teacher_required
@require_POST
def reset_link(request: HttpRequest, teacher_id: int) -> HttpResponse:
    teacher = administered_teacher(request, teacher_id)
    context = {
        "teacher": teacher,
        "link": student_address(request) + services.password_reset_path(teacher),
        "works_elsewhere": is_open_to_other_computers(request),
        "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    return render(request, "people/accounts/reset_link.html", context)


@teacher_required
@require_POST
def change_role(request: HttpRequest, teacher_id: int) -> HttpResponse:
    teacher = administered_teacher(request, teacher_id)
    is_administrator = request.POST.get("administrator") == "yes"
    services.change_role(signed_in_administrator(request), teacher, is_administrator)
    if is_administrator:
        text = _("%(name)s is an administrator too.")
    else:
        text = _("%(name)s is no longer an administrator.")
    messages.success(request, text % {"name": teacher.name})
    return redirect("accounts:teachers")
