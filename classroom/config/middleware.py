"""Clear answers to requests that the database cannot take."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from classroom.backups import watch
from classroom.config.health import healthz
from classroom.signin.language import chosen_language
from classroom.ui import errors
from classroom.ui.middleware import Handler
from classroom.ui.replies import refused


def refuse_without_database(get_response: Handler) -> Handler:
    """It stands ahead of every middleware that reads the database."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (trouble := watch.trouble()):
            response = get_response(request)
            has_failed = response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR
            if not (has_failed and (trouble := watch.trouble())):
                return response
        return healthz(request) if request.path == "/healthz" else _explain(request, trouble)

    return middleware


def _explain(request: HttpRequest, trouble: watch.Trouble) -> HttpResponse:
    with translation.override(chosen_language(request) or "en"):
        if trouble is watch.Trouble.DAMAGED:
            message = _(
                "Stateside’s data is damaged, so nothing can be saved. "
                "Ask your teacher to restore a backup."
            )
        else:
            message = _(
                "Stateside’s data folder is missing, so nothing can be saved. Tell your teacher."
            )
        if "HX-Request" in request.headers:
            return refused(message, HTTPStatus.SERVICE_UNAVAILABLE)
        page = render_to_string("error.html", {"message": message})
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)


class OversizeIdMiddleware(MiddlewareMixin):
    """An id past 64 bits is no row's. PostgreSQL finds nothing for one, but SQLite raises."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_oversize = isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)
        return errors.not_found(request, error) if is_oversize else None
