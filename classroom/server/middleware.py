"""Middleware for a damaged or missing database, and for ids too large for it."""

from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from classroom.operations.backups import watch
from classroom.people.accounts.network import is_from_this_computer
from classroom.people.signin.language import chosen_language
from classroom.server.health import healthz
from classroom.web.ui import errors
from classroom.web.ui.middleware import Handler
from classroom.web.ui.replies import refused

MESSAGES = {
    watch.Trouble.DAMAGED: _(
        "Stateside’s data is damaged, so nothing can be saved. "
        "Ask your teacher to restore a backup."
    ),
    watch.Trouble.DELETED: _(
        "Stateside’s data folder is missing, so nothing can be saved. Tell your teacher."
    ),
}


def refuse_without_database(get_response: Handler) -> Handler:
    """Answer 503 if the database is lost. List this before any middleware that reads it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (trouble := watch.trouble()):
            response = get_response(request)
            has_failed = response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR
            if not (has_failed and (trouble := watch.trouble())):
                return response
        if request.path == "/healthz":
            return healthz(request)
        advice = watch.advice(trouble) if is_from_this_computer(request) else ""
        return unavailable(request, MESSAGES[trouble], advice)

    return middleware


def unavailable(request: HttpRequest, message: StrOrPromise, advice: str = "") -> HttpResponse:
    """A 503 response that needs no database. Its language comes from the browser's cookie."""
    with translation.override(chosen_language(request) or settings.LANGUAGE_CODE):
        if "HX-Request" in request.headers:
            return refused(f"{message} {advice}".strip(), HTTPStatus.SERVICE_UNAVAILABLE)
        page = render_to_string("unavailable.html", {"message": message, "advice": advice})
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)


class OversizeIdMiddleware(MiddlewareMixin):
    """Answers 404 for an id over 64 bits, for which SQLite would raise `OverflowError`."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]
    ) -> None:
        if any(isinstance(value, int) and value.bit_length() > 63 for value in kwargs.values()):
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Handle an oversize id that came in a form or a query string."""
        is_oversize = isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)
        return errors.not_found(request, error) if is_oversize else None
