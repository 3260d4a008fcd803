from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from classroom.ui.middleware import Handler


def language_per_request(get_response: Handler) -> Handler:
    """Threads are reused, so one child's language must not outlast their request."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with translation.override("en"):
            return get_response(request)

    return middleware
