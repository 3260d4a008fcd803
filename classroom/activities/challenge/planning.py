"""Adding a map challenge to a lesson's plan."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from classroom.activities.challenge.models import Goal
from classroom.activities.challenge.services import plan_challenge
from classroom.learning.sets.picker import StatesField, offer_sets
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required


class ChallengePlanForm(forms.Form):
    states = StatesField(
        label=_("States"), help_text=_("If you pick fewer than four, nearby states are added.")
    )
    goal = forms.ChoiceField(
        label=_("What to find"), required=False, choices=[("", _("Children choose")), *Goal.choices]
    )
    allows_clock = forms.BooleanField(
        label=_("Let children time themselves"),
        required=False,
        initial=True,
        help_text=_("The clock counts up, and only that child sees it. It never affects Progress."),
    )


@require_http_methods(["GET", "POST"])
@teacher_required
def plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = ChallengePlanForm(request.POST if request.method == "POST" else None)
    offer_sets(form, signed_in_teacher(request), school_class)
    if form.is_valid():
        step = plan_challenge(school_class, **form.cleaned_data)
        return redirect("console:session", step.session_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "activities/challenge/console/plan.html", context)
