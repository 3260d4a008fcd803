from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from classroom.people.accounts.network import may_serve_teachers
from classroom.web.address import base_url
from classroom.web.ui.middleware import Handler

TEACHERS_PATHS = ("/teacher/", "/welcome/")


def is_teachers_page(request: HttpRequest) -> bool:
    return request.path_info.startswith(TEACHERS_PATHS)


def keep_teachers_off_plain_http(get_response: Handler) -> Handler:
    """List this before SessionMiddleware, so that no view sees a teacher over an insecure link."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        if (has_session or is_teachers_page(request)) and not may_serve_teachers(request):
            if is_teachers_page(request):
                return _explain(request)
            # Children's routes also answer a teacher who is trying a game out.
            del request.COOKIES[settings.SESSION_COOKIE_NAME]
        return get_response(request)

    return middleware


def _explain(request: HttpRequest) -> HttpResponse:
    context = {"local_address": base_url("localhost", int(request.get_port()))}
    page = render_to_string("people/accounts/other_computer.html", context)
    return HttpResponse(page, status=HTTPStatus.FORBIDDEN)
