"""Responses to htmx posts. They carry no HTML, because the page is updated through its stream."""

from http import HTTPStatus

from django.http import HttpResponse


def accepted() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def refused(message: str, status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY) -> HttpResponse:
    """The page shows the message, as text, in its notice banner."""
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
