"""Adding a warm-up to a lesson's plan."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from classroom.activities.practice.models import WarmUp
from classroom.learning.sets.picker import StatesField, offer_sets
from classroom.learning.sets.selectors import is_class_set, study_of
from classroom.learning.wording import skill_title
from classroom.lessons.models import Step
from classroom.lessons.services import add_step
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass
from geography.atlas import load_atlas
from geography.facts import Skill

FEWEST_STATES = 4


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
    WarmUp.objects.create(
        step=step,
        skill=skill,
        states=_enough(states, school_class),
        follows_class=is_class_set(states, school_class),
    )
    return step


def move_warm_up(step: Step, states: list[str]) -> None:
    if following := WarmUp.objects.filter(step=step, follows_class=True):
        following.update(states=_enough(states, step.session.school_class))


def _enough(states: list[str], school_class: SchoolClass) -> list[str]:
    """Add states, since with only one or two a child would get the same question again and again.

    Those of the class's set come first, and among them the neighbors of the states picked.
    """
    if not states:
        return []
    atlas, studied = load_atlas(), study_of(school_class).states
    neighbors = {other for code in states for other in atlas[code].neighbors}
    others = [code for code in atlas if code not in states]
    others.sort(key=lambda code: (code not in studied, code not in neighbors))
    return sorted([*states, *others[: max(FEWEST_STATES - len(states), 0)]])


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
