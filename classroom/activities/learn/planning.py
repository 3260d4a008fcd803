"""Adding Learn to a lesson's plan."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from classroom.activities.learn import services
from classroom.learning.sets.picker import StatesField, offer_sets
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required


class LearnForm(forms.Form):
    states = StatesField(
        label=_("States"), help_text=_("A region of about eleven states takes about 15 minutes.")
    )


@require_http_methods(["GET", "POST"])
@teacher_required
def plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = LearnForm(request.POST if request.method == "POST" else None)
    offer_sets(form, signed_in_teacher(request), school_class)
    if form.is_valid():
        step = services.plan_learning(school_class, form.cleaned_data["states"])
        return redirect("console:session", step.session_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "activities/learn/console/plan.html", context)
