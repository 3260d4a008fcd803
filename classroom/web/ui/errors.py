"""Error pages that a child can read."""

import re
import sys
from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from classroom.web.disk import disk_is_full
from classroom.web.ui.replies import refused


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("That was too large or too garbled to read. Go back and try again.")
    return error_reply(request, HTTPStatus.BAD_REQUEST, message)


class UnstorableValueMiddleware(MiddlewareMixin):
    """Answers 400 for text with a NUL character, which PostgreSQL cannot store or search for."""

    def process_request(self, request: HttpRequest) -> None:
        # Middleware looks up the session's cookie too, out of reach of `process_exception`.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_nul = isinstance(error, DataError) and re.search(r"0x00|\\u0000", str(error))
        return bad_request(request, error) if is_nul else None


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, HTTPStatus.FORBIDDEN, _("That page belongs to someone else."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, HTTPStatus.NOT_FOUND, _("That page is not on our map."))


def server_error(request: HttpRequest) -> HttpResponse:
    if disk_is_full(sys.exception()):
        message = _("That was not saved: the disk is full on the computer that runs Stateside.")
        return error_reply(request, HTTPStatus.INSUFFICIENT_STORAGE, message)
    message = _("Something went wrong on our side. Please try again.")
    return error_reply(request, HTTPStatus.INTERNAL_SERVER_ERROR, message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page was out of date, or cookies are off. Reload it and try again.")
    return error_reply(request, HTTPStatus.FORBIDDEN, message)


def error_reply(request: HttpRequest, status: HTTPStatus, message: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return refused(message, status)
    # Rendered without the request, so that it needs no database.
    return HttpResponse(render_to_string("error.html", {"message": message}), status=status)
