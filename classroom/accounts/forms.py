from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classroom.accounts import services
from classroom.accounts.models import Teacher
from classroom.accounts.throttle import MustWaitError


@cache
def _time_zone_choices() -> list[tuple[str, str]]:
    zones = available_timezones() - {"Factory", "localtime"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


def _time_zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("School time zone"),
        choices=_time_zone_choices,
        initial="UTC",
        help_text=_("Dates and times in your results use it."),
    )


class WelcomeForm(BaseUserCreationForm[Teacher]):
    time_zone = _time_zone_field()

    class Meta:
        model = Teacher
        fields = ["name", "username"]
        field_classes = {"username": UsernameField}
        labels = {"name": _("What children call you")}
        help_texts = {
            "name": _("For example, Ms. Rivera."),
            "username": _("You sign in with this. No spaces."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["autofocus"] = False
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-browser-time-zone"] = True


class SchoolForm(forms.Form):
    time_zone = _time_zone_field()


class SignInForm(forms.Form):
    username = UsernameField(
        label=_("Username"), max_length=60, widget=forms.TextInput({"autofocus": True})
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    teacher: Teacher

    def clean(self) -> None:
        if self.errors:
            return
        try:
            teacher = services.check_password(**self.cleaned_data)
        except MustWaitError as wait:
            message = ngettext(
                "Too many tries. Wait %(seconds)d second, then try again.",
                "Too many tries. Wait %(seconds)d seconds, then try again.",
                wait.seconds,
            )
            raise forms.ValidationError(message % {"seconds": wait.seconds}) from None
        if teacher is None:
            raise forms.ValidationError(_("That username and password do not match."))
        self.teacher = teacher
