from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.learning.hooks.cards import split_at_sounds
from classroom.learning.hooks.models import MAX_SENTENCE_LENGTH, MAX_SOUND_LENGTH


class LineField(forms.CharField):
    """Text on one line, however it was pasted."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class HookForm(forms.Form):
    sentence = LineField(
        label=_("The hook"),
        max_length=MAX_SENTENCE_LENGTH,
        help_text=_("One sentence that a child can picture."),
    )
    state_sound = LineField(
        label=_("Its words that sound like the state"), max_length=MAX_SOUND_LENGTH, required=False
    )
    capital_sound = LineField(
        label=_("Its words that sound like the capital"),
        max_length=MAX_SOUND_LENGTH,
        required=False,
        help_text=_("These words are highlighted. If you change them, their picture is left out."),
    )
    spanish_sentence = LineField(
        label=_("In Spanish (optional)"),
        max_length=MAX_SENTENCE_LENGTH,
        required=False,
        help_text=_("Keep the sound words in English. Without it, everyone sees the English hook."),
    )
    in_every_class = forms.BooleanField(label=_("Use it in all my classes"), required=False)

    def clean(self) -> None:
        if "sentence" not in self.cleaned_data:
            return
        sounds = {name: self.cleaned_data.get(f"{name}_sound", "") for name in ("state", "capital")}
        parts = split_at_sounds(self.cleaned_data["sentence"], sounds["state"], sounds["capital"])
        for name, sound in sounds.items():
            if sound and not any(part.sounds_like == name for part in parts):
                message = gettext(
                    "“%(words)s” needs a place of its own in the hook. "
                    "Copy the words from the hook, or leave this box empty."
                )
                self.add_error(f"{name}_sound", message % {"words": sound})
