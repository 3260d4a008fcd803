"""The teacher's pages for reading and replacing a class's hooks."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from classroom.learning.hooks import services
from classroom.learning.hooks.forms import HookForm
from classroom.learning.hooks.selectors import state_cards
from classroom.learning.sets.selectors import study_of
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass
from classroom.people.rosters.selectors import classes_taught_by
from geography.atlas import load_atlas
from geography.hooks import load_hooks


@require_GET
@teacher_required
def hooks(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    study, cards = study_of(school_class), state_cards(school_class)
    groups = [
        (study.name, [card for code, card in cards.items() if code in study.states]),
        (_("Other states"), [card for code, card in cards.items() if code not in study.states]),
    ]
    context = {"school_class": school_class, "groups": groups}
    return render(request, "learning/hooks/list.html", context)


@require_http_methods(["GET", "POST"])
@teacher_required
def edit(request: HttpRequest, class_id: int, state: str) -> HttpResponse:
    school_class = taught_class(request, class_id)
    _check_state(state)
    classes = classes_taught_by(signed_in_teacher(request)).filter(archived_at=None)
    posted = request.POST if request.method == "POST" else None
    form = HookForm(posted, initial=_current_texts(school_class, state))
    if classes.count() < 2:
        del form.fields["in_every_class"]
    if form.is_valid():
        texts = dict(form.cleaned_data)
        chosen = classes if texts.pop("in_every_class", False) else [school_class]
        services.replace_hook(chosen, state, texts)
        messages.success(request, _("Saved. Children now see the card below."))
        return redirect("hooks:edit", class_id, state)
    context = {"school_class": school_class, "card": state_cards(school_class)[state], "form": form}
    return render(request, "learning/hooks/edit.html", context)


@require_POST
@teacher_required
def restore(request: HttpRequest, class_id: int, state: str) -> HttpResponse:
    school_class = taught_class(request, class_id)
    _check_state(state)
    services.restore_hook(school_class, state)
    messages.success(request, _("This class has the built-in hook again."))
    return redirect("hooks:edit", class_id, state)


def _check_state(code: str) -> None:
    if code not in load_atlas():
        raise Http404


def _current_texts(school_class: SchoolClass, code: str) -> dict[str, str]:
    if own := school_class.hooks.filter(state=code).first():
        return model_to_dict(own)
    # The built-in Spanish is left out: it would outlive the English that the teacher rewrites.
    hook = load_hooks()[code]
    return {
        "sentence": hook.sentence(),
        "state_sound": hook.state.sound_alike,
        "capital_sound": hook.capital.sound_alike,
    }
