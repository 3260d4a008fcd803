"""Recognizes a repeated post: the same person, the same visit to a page and the same fields."""

import json

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

# repeats.js sets these. Unlike anything in the page, its key is the same after Back.
KEY_FIELD, KEY_HEADER = "form_key", "X-Form-Key"
CSRF_FIELD = "csrfmiddlewaretoken"


def sending_page(request: HttpRequest) -> str:
    """Identify the page by its CSRF token, which Django masks differently in each response."""
    token = request.POST.get(CSRF_FIELD, "")
    return token if len(token) == CSRF_TOKEN_LENGTH else ""


def fingerprint_of(request: HttpRequest) -> str | None:
    """A hash that is equal for repeats of a post. None if the post did not come from a page."""
    key = request.headers.get(KEY_HEADER) or request.POST.get(KEY_FIELD) or sending_page(request)
    if not key:
        return None
    sender = [request.user.pk, request.COOKIES.get(settings.STATESIDE_SIGN_IN_COOKIE)]
    fields = sorted(each for each in request.POST.lists() if each[0] not in (KEY_FIELD, CSRF_FIELD))
    form = json.dumps([key, sender, request.get_full_path(), fields])
    return salted_hmac("stateside forms", form, algorithm="sha256").hexdigest()
