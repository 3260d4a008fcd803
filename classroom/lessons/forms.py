from django import forms
from django.http import HttpRequest

LARGEST_ID = 2**63 - 1


def posted_id(request: HttpRequest, name: str) -> int | None:
    """The id in a button's hidden field, or None if the field is missing or holds no id."""
    field = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)
    try:
        value: int | None = field.clean(request.POST.get(name))
    except forms.ValidationError:
        return None
    return value
