"""Adding a warm-up to a lesson's plan."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from classroom.activities.practice.models import WarmUp
from classroom.learning.focus import focus_around
from classroom.learning.sets.picker import StatesField, offer_sets
from classroom.learning.wording import skill_title
from classroom.lessons.models import Step
from classroom.lessons.services import add_step
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass
from geography.facts import Skill


class WarmUpForm(forms.Form):
    skill = forms.ChoiceField(
        label=gettext_lazy("Ask about"),
        required=False,
        choices=lambda: [("", _("A mix")), *((skill.value, skill_title(skill)) for skill in Skill)],
    )
    states = StatesField(
        label=gettext_lazy("States"),
        required=False,
        help_text=gettext_lazy("Pick none for the states that the class is studying."),
    )


@transaction.atomic
def plan_warm_up(school_class: SchoolClass, skill: str, states: list[str]) -> Step:
    step = add_step(school_class, WarmUp.STEP_KIND)
    # With only a state or two, a child would get the same question again and again.
    states = focus_around(states, connected=False) if states else []
    WarmUp.objects.create(step=step, skill=skill, states=states)
    return step


@require_http_methods(["GET", "POST"])
@teacher_required
def plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = WarmUpForm(request.POST if request.method == "POST" else None)
    offer_sets(form, signed_in_teacher(request), school_class)
    if form.is_valid():
        step = plan_warm_up(school_class, **form.cleaned_data)
        return redirect("console:session", step.session_id)
    return render(
        request,
        "activities/practice/console/plan.html",
        {"school_class": school_class, "form": form},
    )
