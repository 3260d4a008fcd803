from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_GET

from classroom.people.signin.language import is_offered, remember_language
from classroom.web.ui.redirects import next_path


@require_GET
def choose_language(request: HttpRequest) -> HttpResponse:
    """A link and not a form, so that error pages, which have no CSRF token, can offer it too."""
    language = request.GET.get("to", "")
    response = HttpResponseRedirect(next_path(request, reverse("signin:code")))
    if is_offered(language):
        remember_language(response, language)
    return response
