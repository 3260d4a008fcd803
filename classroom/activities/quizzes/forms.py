"""These forms read and show times in the current time zone, which is the school's."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.quizzes.composing import compose
from classroom.activities.quizzes.models import MAX_TITLE_LENGTH
from classroom.activities.quizzes.planning import Recipe, new_recipe, title_of
from classroom.learning.questions.wording import kind_title, mode_title
from classroom.learning.sets.picker import StatesField, known_states
from classroom.learning.sets.selectors import is_class_set
from classroom.people.rosters.models import SchoolClass
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, Question

MAX_LENGTH = 50
FURTHEST_DUE = timedelta(days=366)


def a_week_from_now() -> datetime:
    day = timezone.localtime() + timedelta(days=7)
    return day.replace(hour=8, minute=0, second=0, microsecond=0)


class DueForm(forms.Form):
    due_at = forms.DateTimeField(
        label=gettext_lazy("Due"),
        initial=a_week_from_now,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["due_at"].help_text = _(
            "In the school’s time zone, %(zone)s. From home, children need a hosted server: "
            "they cannot reach one that runs on your laptop."
        ) % {"zone": timezone.get_current_timezone_name().replace("_", " ")}

    def clean_due_at(self) -> datetime | None:
        due_at: datetime | None = self.cleaned_data["due_at"]
        if due_at and due_at <= timezone.now():
            raise forms.ValidationError(_("That time has passed. Pick a later one."))
        if due_at and due_at > timezone.now() + FURTHEST_DUE:
            raise forms.ValidationError(_("Pick a date within a year."))
        return due_at


class DeliveryForm(DueForm):
    """Cleans `due_at` to None for a live quiz."""

    delivery = forms.ChoiceField(
        label=gettext_lazy("Give it"),
        choices={
            "live": gettext_lazy("Live, in a session"),
            "homework": gettext_lazy("As homework"),
        },
        initial="live",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        data = None if data is None else data.copy()
        super().__init__(data, **kwargs)
        if data is not None and data.get("delivery") != "homework":
            # Whatever is in the hidden date field does not matter.
            data["due_at"] = ""
            self.fields["due_at"].required = False


class QuizForm(DeliveryForm):
    states = StatesField(label=gettext_lazy("States"), initial=list(load_atlas()))
    kinds = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Questions"),
        choices=lambda: [(kind.value, kind_title(kind)) for kind in Kind],
        coerce=Kind,
        initial=[Kind.CAPITAL, Kind.LOCATION],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Pick at least one kind of question.")},
    )
    modes = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Answered by"),
        choices=lambda: [(mode.value, mode_title(mode)) for mode in Mode],
        coerce=Mode,
        initial=[Mode.CHOICE, Mode.MAP],
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("A question that allows none of these is asked its usual way."),
        error_messages={"required": gettext_lazy("Pick at least one way to answer.")},
    )
    length = forms.IntegerField(
        label=gettext_lazy("How many"), min_value=1, max_value=MAX_LENGTH, initial=10
    )
    title = forms.CharField(
        label=gettext_lazy("Title (optional)"),
        max_length=MAX_TITLE_LENGTH,
        required=False,
        help_text=gettext_lazy("Children see it during the quiz."),
    )
    strict_spelling = forms.BooleanField(
        label=gettext_lazy("Strict spelling"),
        required=False,
        help_text=gettext_lazy("Otherwise a near miss such as “Sacremento” counts."),
    )

    def questions(self, among: Sequence[str] = ()) -> list[Question]:
        data = self.cleaned_data
        seed = secrets.token_hex(8)
        return compose(data["states"], data["kinds"], data["modes"], data["length"], seed, among)

    def recipe(self, school_class: SchoolClass) -> Recipe | None:
        """None unless the quiz is on the class's own set."""
        data = self.cleaned_data
        if not is_class_set(data["states"], school_class):
            return None
        return new_recipe(data["kinds"], data["modes"], data["length"], data["title"])

    def quiz_title(self, school_class: SchoolClass | None = None) -> str:
        data = self.cleaned_data
        return data["title"] or title_of(data["kinds"], data["states"], school_class)


def initial_from(query: QueryDict) -> dict[str, Any]:
    """Reads a link such as `?states=OH,IN&skill=capital`, ignoring what it does not know."""
    initial: dict[str, Any] = {}
    if states := known_states(query.get("states", "").split(",")):
        initial["states"] = states
    skills = query.get("skill", "").split(",")
    if kinds := [kind for kind in Kind if kind.skill in skills]:
        initial["kinds"] = kinds
    if states and kinds:
        initial["length"] = min(len(states) * len({kind.skill for kind in kinds}), 10)
    if query.get("delivery") == "homework":
        initial["delivery"] = "homework"
    return initial
