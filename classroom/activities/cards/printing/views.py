from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.activities.cards.printing.decks import load_decks
from classroom.activities.cards.printing.forms import VariantForm
from classroom.activities.cards.printing.pages import PUBLISHED, render_deck
from classroom.people.accounts.guards import teacher_required
from classroom.web.ui.downloads import save_as


@require_safe
@teacher_required
def index(request: HttpRequest) -> HttpResponse:
    states, usa = load_decks().values()
    context = {
        "states": states,
        "usa": usa,
        "face": PUBLISHED,
        "form": VariantForm(label_suffix=""),
    }
    return render(request, "activities/cards/printing/index.html", context)


@require_safe
@teacher_required
def page(request: HttpRequest, key: str) -> HttpResponse:
    form = _variant(request)
    backs = form.cleaned_data["backs"]
    return HttpResponse(render_deck(load_decks()[key], backs=backs, face=form.face()))


@require_safe
@teacher_required
def pdf(request: HttpRequest, key: str) -> HttpResponse:
    # The PDFs are not static files, because those are read and hashed at every start.
    path = load_decks()[key].pdf_path(backs=_variant(request).cleaned_data["backs"])
    response = HttpResponse(path.read_bytes(), content_type="application/pdf")
    save_as(response, path.name)
    return response


def _variant(request: HttpRequest) -> VariantForm:
    form = VariantForm(request.GET)
    form.full_clean()  # Optional checkboxes take any value, so there are no errors to show.
    return form
