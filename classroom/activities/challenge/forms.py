"""What the child's pages post."""

from collections.abc import Mapping
from typing import Any

from django import forms

from classroom.activities.challenge.models import ChallengePlan, Goal
from classroom.learning.questions.figures import map_spots
from classroom.learning.sets.selectors import NamedSet


class StartForm(forms.Form):
    goal = forms.ChoiceField(choices=Goal.choices)
    clock = forms.BooleanField(required=False)

    def __init__(
        self, data: Mapping[str, Any], maps: Mapping[str, NamedSet], plan: ChallengePlan | None
    ) -> None:
        super().__init__(data)
        self.fields["map"] = forms.ChoiceField(choices=[(key, key) for key in maps])
        if plan and plan.goal:
            self.fields["goal"] = forms.ChoiceField(choices=[(plan.goal, plan.goal)])
        self.fields["clock"].disabled = bool(plan and not plan.allows_clock)


class TapForm(forms.Form):
    asked = forms.IntegerField()
    # The number of a spot on the map, which is cleaned to its postal code. Empty is "Show me".
    answer = forms.TypedChoiceField(
        choices=lambda: [(spot.number, spot.number) for spot in map_spots()],
        coerce=lambda number: map_spots()[int(number) - 1].shape.code,
        required=False,
    )
    # The page times each tap, so that a pause or a slow network costs the child nothing.
    milliseconds = forms.IntegerField(min_value=0)
