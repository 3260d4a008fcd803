from typing import Any

from django import template

from classroom.people.accounts.browsers import address_of
from classroom.people.rosters.models import SchoolClass
from classroom.people.signin.guessing import trouble_in

register = template.Library()


@register.inclusion_tag("people/signin/_trouble.html", takes_context=True)
def sign_in_trouble(context: template.Context, school_class: SchoolClass) -> dict[str, Any]:
    """Names children, so it is for the teacher's pages and never the projector."""
    request = context["request"]
    trouble = trouble_in(school_class, address_of(request))
    return {"trouble": trouble, "school_class": school_class, "here": request.path}
