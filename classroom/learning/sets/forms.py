from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.learning.sets.models import MAX_NAME_LENGTH, OwnSet
from classroom.learning.sets.picker import StatesField
from classroom.learning.sets.selectors import sets_made_by
from classroom.people.accounts.models import Teacher


class OwnSetForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=MAX_NAME_LENGTH, help_text=_("Children see it.")
    )
    states = StatesField(label=_("States"))

    def __init__(self, *args: Any, teacher: Teacher, own: OwnSet | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._others = [each for each in sets_made_by(teacher) if each != own]

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if any(each.name.casefold() == name.casefold() for each in self._others):
            raise forms.ValidationError(_("You already have a set with that name."))
        return name
