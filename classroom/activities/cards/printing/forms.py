from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.web.ui.cards import Face


class VariantForm(forms.Form):
    backs = forms.BooleanField(label=_("Card backs, for two-sided printing"), required=False)
    hide_capital = forms.BooleanField(
        label=_("Hidden Capitals: maps leave the capital unnamed"), required=False
    )
    hide_neighbors = forms.BooleanField(
        label=_("Hidden Neighbors: maps show the state alone"), required=False
    )
    todays_population = forms.BooleanField(
        label=_("Today’s Population: red numbers are 2020 ranks"), required=False
    )

    def face(self) -> Face:
        return Face(**{name: on for name, on in self.cleaned_data.items() if name != "backs"})
