"""A form field for choosing states: by region, on a map, or from a list.

The page adds `{{ form.media }}` to its head and draws the field inside a fieldset.
"""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.widgets import Script
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from classroom.web.ui.regions import REGIONS
from geography.atlas import load_atlas
from geography.shapes import MAP_VIEW_BOX, load_shapes


class StatePicker(forms.CheckboxSelectMultiple):
    """The checkboxes hold the value. The map and the buttons only tick them."""

    class Media:
        css = {"all": ["ui/css/state-picker.css"]}
        js = [Script("ui/js/state-picker.js", type="module")]

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        states = load_atlas().values()
        context = {
            "name": name,
            "chosen": set(self.format_value(value)) & {state.code for state in states},
            "regions": [
                (key, label, [state for state in states if state.region == key])
                for key, label in REGIONS.items()
            ],
            "places": list(zip(states, load_shapes().values(), strict=True)),
            "view_box": MAP_VIEW_BOX,
        }
        return render_to_string("web/ui/state_picker.html", context)


class StatesField(forms.MultipleChoiceField):
    """Cleans to postal codes, each once, in order of the states' names."""

    widget = StatePicker
    default_error_messages = {
        "required": _("Pick at least one state."),
        "invalid_choice": _("“%(value).20s” is not the postal code of a state."),
    }

    def __init__(self, **kwargs: Any) -> None:
        choices = [(state.code, state.name) for state in load_atlas().values()]
        super().__init__(choices=choices, **kwargs)

    def clean(self, value: Any) -> list[str]:
        return known_states(super().clean(value))


def known_states(codes: Iterable[str]) -> list[str]:
    """Those of these codes that name a state, as for a link's `?states=OH,IN`."""
    wanted = {code.strip().upper() for code in codes}
    return [code for code in load_atlas() if code in wanted]
