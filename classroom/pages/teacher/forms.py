from typing import Any

from django import forms

from classroom.people.accounts.models import Teacher
from classroom.people.rosters.selectors import classes_taught_by


class ReuseForm(forms.Form):
    """The class with which a past session's plan is used again."""

    def __init__(self, *args: Any, teacher: Teacher, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["school_class"] = forms.ModelChoiceField(
            classes_taught_by(teacher), required=False
        )
