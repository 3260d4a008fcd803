from django.http import Http404, HttpRequest

from geography.facts import Skill


def chosen_skill(request: HttpRequest, default: Skill) -> Skill:
    try:
        return Skill(request.GET.get("skill") or default)
    except ValueError:
        raise Http404 from None
