from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from classroom.signin.language import is_offered, remember_choice


@require_GET
def choose_language(request: HttpRequest) -> HttpResponse:
    """A link and not a form, so that error pages, which have no CSRF token, can offer it too."""
    back, language = request.GET.get("next", ""), request.GET.get("to", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = reverse("signin:code")
    response = HttpResponseRedirect(back)
    if is_offered(language):
        remember_choice(response, language)
    return response
