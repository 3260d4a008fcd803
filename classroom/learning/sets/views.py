from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from classroom.learning.sets import selectors, services
from classroom.learning.sets.forms import OwnSetForm
from classroom.learning.sets.guards import own_set
from classroom.learning.sets.models import MAX_NAME_LENGTH
from classroom.learning.sets.picker import offer_sets
from classroom.learning.sets.selectors import NamedSet
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass
from geography.sets import ALL, REGION_KEYS


@require_http_methods(["GET", "POST"])
@teacher_required
def choose(request: HttpRequest, class_id: int) -> HttpResponse:
    teacher, school_class = signed_in_teacher(request), taught_class(request, class_id)
    offered = selectors.sets_on_offer(teacher, school_class)
    if request.method == "POST":
        if chosen := offered.get(request.POST.get("set", "")):
            return _start(request, school_class, chosen)
        messages.error(request, _("That set is no longer here. Choose another."))
        return redirect("sets:choose", class_id)
    regions = [offered.pop(key) for key in (*REGION_KEYS, ALL)]
    context = {
        "school_class": school_class,
        "study": selectors.study_of(school_class),
        "review": selectors.review_sets(school_class),
        "regions": regions,
        "census_sets": [each for each in offered.values() if each.is_built_in],
        "custom_sets": [each for each in offered.values() if not each.is_built_in],
        "own_ids": set(selectors.sets_made_by(teacher).values_list("pk", flat=True)),
    }
    return render(request, "learning/sets/choose.html", context)


@require_POST
@teacher_required
def stop_reviewing(request: HttpRequest, class_id: int) -> HttpResponse:
    services.stop_reviewing(taught_class(request, class_id), request.POST.get("set", ""))
    return redirect("sets:choose", class_id)


@require_http_methods(["GET", "POST"])
@teacher_required
def edit(request: HttpRequest, class_id: int, set_id: int | None = None) -> HttpResponse:
    """Change a set or make one. `?copy=KEY` starts a new one from another."""
    teacher, school_class = signed_in_teacher(request), taught_class(request, class_id)
    own = None if set_id is None else own_set(request, set_id)
    initial: dict[str, Any] = {"states": []}
    if own:
        initial = {"name": own.name, "states": own.states.split()}
    elif model := selectors.sets_on_offer(teacher, school_class).get(request.GET.get("copy", "")):
        name = Truncator(_("Our %(set)s") % {"set": model.name}).chars(MAX_NAME_LENGTH)
        initial = {"name": name, "states": model.states}
    posted = request.POST if request.method == "POST" else None
    form = OwnSetForm(posted, teacher=teacher, own=own, initial=initial)
    offer_sets(form, teacher, school_class)
    if not form.is_valid():
        context = {"school_class": school_class, "form": form, "own": own}
        return render(request, "learning/sets/edit.html", context)
    with transaction.atomic():
        if own:
            services.change_set(own, **form.cleaned_data)
        else:
            own = services.create_set(teacher, **form.cleaned_data)
        if "study" in request.POST:
            return _start(request, school_class, selectors.as_named(own))
    messages.success(request, _("Saved %(set)s.") % {"set": own.name})
    return redirect("sets:choose", class_id)


@require_POST
@teacher_required
def delete(request: HttpRequest, class_id: int, set_id: int) -> HttpResponse:
    taught_class(request, class_id)
    own = own_set(request, set_id)
    services.delete_set(own)
    text = _("Deleted %(set)s. A class that has studied it keeps it.")
    messages.success(request, text % {"set": own.name})
    return redirect("sets:choose", class_id)


def _start(request: HttpRequest, school_class: SchoolClass, chosen: NamedSet) -> HttpResponse:
    services.start_studying(school_class, chosen)
    text = _("%(class)s is now studying %(set)s.")
    messages.success(request, text % {"class": school_class.name, "set": chosen.name})
    return redirect("console:class", school_class.pk)
