"""Chooses a request's language until `guards.serve_child` knows which child is asking."""

from datetime import timedelta
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import is_valid_path
from django.utils import translation

from classroom.people.signin.guards import signed_in_enrollment
from classroom.web.ui import errors
from classroom.web.ui.middleware import Handler

# Long enough to sign in, and short enough that a choice left behind is gone by the next class.
CHOICE_LIFETIME = timedelta(minutes=15)
# Teachers' pages that need no sign-in.
ENGLISH_APPS = ("accounts", "privacy")


def language_per_request(get_response: Handler) -> Handler:
    """Threads are reused, so one child's language must not outlast their request."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with translation.override(_opening_language(request)):
            response = get_response(request)
            refuse = _early_refusal(request, response)
            if refuse and (language := _childs_language(request)):
                translation.activate(language)
                return refuse(request)
            return response

    return middleware


def is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def chosen_language(request: HttpRequest) -> str:
    """What the switch on the sign-in pages was set to, or ""."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if is_offered(language) else ""


def remember_language(
    response: HttpResponse, language: str, lifetime: timedelta = CHOICE_LIFETIME
) -> None:
    # An earlier deletion in this response would leave its expiry date behind.
    response.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=lifetime,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def forget_language(request: HttpRequest, response: HttpResponse) -> None:
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)


def _opening_language(request: HttpRequest) -> str:
    language = chosen_language(request)
    if not language:
        return settings.LANGUAGE_CODE
    route = is_valid_path(request.path_info)
    app = route.app_name if route else ""
    if app != "signin" and (app in ENGLISH_APPS or _is_teachers(request)):
        return settings.LANGUAGE_CODE
    return language


def _early_refusal(request: HttpRequest, response: HttpResponseBase) -> Handler | None:
    """What drew this response, if it came before any guard could learn who is asking."""
    if response.status_code == HTTPStatus.FORBIDDEN:
        return None if getattr(request, "csrf_processing_done", False) else errors.csrf_failure
    if response.status_code == HTTPStatus.NOT_FOUND and request.resolver_match is None:
        return None if _is_teachers(request) else partial(errors.not_found, exception=Http404())
    return None


def _childs_language(request: HttpRequest) -> str:
    child = signed_in_enrollment(request)
    return child.student.language if child else ""


def _is_teachers(request: HttpRequest) -> bool:
    return auth.SESSION_KEY in request.session
