from typing import Any

from django import forms
from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classroom.people.accounts.forms import TeacherField
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.names import fold, tidy

LEAST_MONTHS, MOST_MONTHS = 3, 120
CHOOSE = _("Choose…")


class TeacherForm(forms.Form):
    teacher = TeacherField(None, label=_("Teacher"), empty_label=CHOOSE)

    def __init__(self, teachers: QuerySet[Teacher], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer(self.fields["teacher"], teachers)


class MoveForm(forms.Form):
    destination = forms.ModelChoiceField[SchoolClass](
        None, label=_("New class"), empty_label=CHOOSE
    )

    def __init__(self, classes: QuerySet[SchoolClass], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer(self.fields["destination"], classes)


class ChildField(forms.ModelChoiceField[Enrollment]):
    def label_from_instance(self, obj: Any) -> str:
        """Shows the number of answers, because duplicates often have the same name."""
        label = ngettext(
            "%(name)s: %(count)d answer", "%(name)s: %(count)d answers", obj.answer_count
        )
        name = obj.student.full_name if obj.removed_at else _full_label(obj)
        return label % {"name": name, "count": obj.answer_count}


def _full_label(child: Enrollment) -> str:
    return f"{child.student.full_name} ({child.display_name})"


class MergeForm(forms.Form):
    duplicate = ChildField(None, label=_("The duplicate"), empty_label=CHOOSE)

    def __init__(self, children: QuerySet[Enrollment], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        counted = children.annotate(answer_count=Count("student__observations"))
        _offer(self.fields["duplicate"], counted)


class ConfirmForm(forms.Form):
    """The teacher types the name, so that a stray click or the wrong tab deletes nothing."""

    name = forms.CharField(
        max_length=200, widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
    )

    def __init__(self, expected: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._expected = expected
        self.fields["name"].label = _("To confirm, type: %(name)s") % {"name": expected}

    def clean_name(self) -> None:
        if fold(tidy(self.cleaned_data["name"])) != fold(tidy(self._expected)):
            raise forms.ValidationError(_("That is not the same name, so nothing was deleted."))


class RetentionForm(forms.Form):
    months = forms.IntegerField(
        label=_("Months to keep a class after it was last used"),
        min_value=LEAST_MONTHS,
        max_value=MOST_MONTHS,
    )


def _offer(field: forms.Field, choices: QuerySet[Any]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = choices
