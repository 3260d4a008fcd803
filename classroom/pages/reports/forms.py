"""The query strings of the report pages."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest

from classroom.learning.models import Observation
from classroom.people.rosters.models import Enrollment
from geography.facts import Skill


def chosen_skill(request: HttpRequest, default: Skill) -> Skill:
    try:
        return Skill(request.GET.get("skill") or default)
    except ValueError:
        raise Http404 from None


class AnswersPageForm(forms.Form):
    """`before` is the last answer on the previous page, and is empty for the first page."""

    def __init__(self, child: Enrollment, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["before"] = forms.ModelChoiceField[Observation](
            child.student.observations.all(), required=False
        )
