from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom.people.accounts import services
from classroom.people.accounts.forms import NameForm
from classroom.people.accounts.guards import signed_in_teacher, teacher_required


@teacher_required
def change_name(request: HttpRequest) -> HttpResponse:
    teacher = signed_in_teacher(request)
    form = NameForm(request.POST or None, initial={"name": teacher.name})
    if not form.is_valid():
        return render(request, "people/accounts/name.html", {"form": form})
    services.set_name(teacher, form.cleaned_data["name"])
    messages.success(request, _("Your name is saved."))
    return redirect("accounts:name")
