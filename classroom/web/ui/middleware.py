from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponseBase]


def htmx_redirects(get_response: Handler) -> Handler:
    """Make a redirect load a whole page. htmx would otherwise swap the target into one element."""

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
