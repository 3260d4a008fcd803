from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponseBase]


def htmx_redirects(get_response: Handler) -> Handler:
    """Send the whole page to a redirect's target, which htmx would swap into a corner of it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponseRedirect) and "HX-Request" in request.headers:
            redirect = HttpResponseClientRedirect(response.url)
            redirect.cookies = response.cookies
            return redirect
        return response

    return middleware


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Laptops are shared: Back must not bring up the last child's page.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
