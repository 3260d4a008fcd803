from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.seating.grouping import table_count
from classroom.activities.cards.seating.models import ClassSeating
from classroom.activities.cards.seating.selectors import Chart
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.selectors import enrolled

SMALLEST_TABLE = 2


class ModeForm(forms.Form):
    mode = forms.ChoiceField(choices=ClassSeating.Mode.choices)


class ChildField(forms.ModelChoiceField):  # type: ignore[type-arg]
    default_error_messages = {
        "required": _("Choose a child."),
        "invalid_choice": _("That child is not in this class."),
    }

    def label_from_instance(self, obj: Any) -> str:
        return str(obj.display_name)


class PairForm(forms.Form):
    def __init__(self, school_class: SchoolClass, data: QueryDict | None = None) -> None:
        super().__init__(data)
        for name, label in (("one", _("One child")), ("other", _("The other child"))):
            self.fields[name] = ChildField(
                enrolled(school_class), label=label, empty_label=_("Choose…")
            )


class DropPairForm(forms.Form):
    pair = forms.IntegerField()


class ChartForm(forms.Form):
    """A table for each child. A post may omit children, so two tabs do not undo each other."""

    def __init__(self, school_class: SchoolClass, chart: Chart, data: QueryDict | None = None):
        super().__init__(data)
        self._children = {f"table-{child.pk}": child for child in enrolled(school_class)}
        numbers = {child: number for number, table in chart.tables.items() for child in table}
        highest = max([table_count(len(self._children), SMALLEST_TABLE), *chart.tables])
        choices = [("", _("Any")), *((number, number) for number in range(1, highest + 1))]
        for name, child in self._children.items():
            self.fields[name] = forms.TypedChoiceField(
                label=child.display_name,
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial=numbers.get(child),
            )

    def clean(self) -> None:
        if not self._children.keys() & self.data.keys():
            raise forms.ValidationError(_("That child is not in this class."))

    @property
    def tables(self) -> dict[Enrollment, int | None]:
        posted = self._children.keys() & self.data.keys()
        return {self._children[name]: self.cleaned_data[name] for name in posted}
