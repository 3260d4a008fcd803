from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classroom.people.accounts.browsers import Browser
from classroom.people.accounts.throttle import MustWaitError
from classroom.people.rosters import codes, pictures
from classroom.people.rosters.forms import TidyField
from classroom.people.rosters.models import SchoolClass
from classroom.people.rosters.names import MAX_NAME_LENGTH, Name
from classroom.people.signin import guessing

# Laptops are shared, so the browser must not offer what the last child typed.
_PRIVATE = {"autocomplete": "off", "spellcheck": "false", "autocorrect": "off"}


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=20,
        widget=forms.TextInput({**_PRIVATE, "autofocus": True, "autocapitalize": "characters"}),
        error_messages={"required": _("Type the code from the board or your card.")},
    )

    def __init__(self, *args: Any, browser: Browser) -> None:
        super().__init__(*args)
        self.browser = browser

    def clean_code(self) -> SchoolClass:
        code = codes.tidy_code(self.cleaned_data["code"])
        try:
            if school_class := guessing.check_code(self.browser, code):
                return school_class
        except MustWaitError as wait:
            message = ngettext(
                "Let’s take a break. Try again in %(seconds)d second, or ask your teacher.",
                "Let’s take a break. Try again in %(seconds)d seconds, or ask your teacher.",
                wait.seconds,
            )
            raise forms.ValidationError(message % {"seconds": wait.seconds}, "wait") from None
        if len(code) != codes.LENGTH:
            advice = _("A class code has %(length)d letters and numbers. Check it and try again.")
            raise forms.ValidationError(advice % {"length": codes.LENGTH})
        raise forms.ValidationError(_("No class has that code. Check it and try again."))


class SecretForm(forms.Form):
    secret = forms.RegexField(rf"^[1-9]{{{pictures.SECRET_LENGTH}}}$", strip=True)


class NewNameForm(forms.Form):
    first_name = TidyField(
        label=_("First name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(_PRIVATE),
        error_messages={"required": _("Type your first name.")},
    )
    last_initial = TidyField(
        label=_("First letter of your last name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({**_PRIVATE, "size": 3}),
        error_messages={"required": _("Type the first letter of your last name.")},
    )

    def clean_first_name(self) -> str:
        name: str = self.cleaned_data["first_name"]
        if not any(map(str.isalpha, name)):
            raise forms.ValidationError(_("Type your first name in letters."))
        return name[0].upper()[0] + name[1:]

    def clean_last_initial(self) -> str:
        # A child who types the whole last name still gives us only its first letter.
        letter: str = self.cleaned_data["last_initial"][0]
        if not letter.isalpha():
            raise forms.ValidationError(_("Type the first letter of your last name."))
        return letter.upper()[0]

    @property
    def name(self) -> Name:
        return Name(self.cleaned_data["first_name"], self.cleaned_data["last_initial"])
