from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from classroom.rosters.names import MAX_NAME_LENGTH, Name, tidy
from classroom.rosters.paste import PasteError, read_names
from classroom.rosters.services import MAX_STUDENTS

MAX_PROBLEMS_SHOWN = 8


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NamesField(forms.Field):
    def __init__(self, *, required: bool) -> None:
        super().__init__(
            required=required,
            label=_("Names, one on each line"),
            help_text=format_lazy(
                _(
                    "First Last, or Last, First. From a spreadsheet, copy the headings too, or put "
                    "first names on the left. Up to {students} students."
                ),
                students=MAX_STUDENTS,
            ),
            # Some browsers send spell-checked text to their maker.
            widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocomplete": "off"}),
            error_messages={"required": _("Type or paste at least one name.")},
        )

    def to_python(self, value: str | None) -> list[Name]:
        try:
            return read_names(value or "")
        except PasteError as error:
            raise forms.ValidationError(list(error.problems[:MAX_PROBLEMS_SHOWN])) from None


class ClassNameForm(forms.Form):
    name = TidyField(label=_("Class name"), max_length=60)


class NewClassForm(ClassNameForm):
    names = NamesField(required=False)


class AddStudentsForm(forms.Form):
    names = NamesField(required=True)


class StudentForm(forms.Form):
    first_name = TidyField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = TidyField(label=_("Last name"), max_length=MAX_NAME_LENGTH, required=False)
