"""The cards on the projector, one at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from classroom.activities.learn.rounds.planning import teaching_order
from classroom.activities.learn.selectors import material_of
from classroom.learning.hooks.selectors import state_cards
from classroom.people.rosters.guards import taught_class, teacher_required


@require_GET
@teacher_required
def present(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    material, cards = material_of(school_class), state_cards(school_class)
    context = {
        "school_class": school_class,
        "material": material,
        "cards": [cards[code] for code in teaching_order(material.states)],
    }
    return render(request, "activities/learn/teacher/present.html", context)
