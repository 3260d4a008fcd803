from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from classroom.activities.cards.console.services import allow_word
from classroom.activities.cards.words.selectors import allowed_words, suggested_words
from classroom.activities.cards.words.services import drop_word, new_word_letters
from classroom.people.rosters.guards import taught_class, teacher_required
from classroom.web.ui.replies import accepted, refused


@require_http_methods(["GET", "POST"])
@teacher_required
def words(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    typed, problem = request.POST.get("word", ""), ""
    if request.method == "POST":
        try:
            allow_word(school_class, new_word_letters(school_class, typed))
            return redirect("cards:words", class_id)
        except ValidationError as error:
            problem = error.messages[0]
    context = {
        "school_class": school_class,
        "suggestions": suggested_words(school_class),
        "allowed": allowed_words(school_class),
        "typed": typed,
        "problem": problem,
    }
    return render(request, "activities/cards/console/words.html", context)


@require_POST
@teacher_required
def allow(request: HttpRequest, class_id: int, word_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    word = get_object_or_404(school_class.words, pk=word_id)
    try:
        if not word.allowed:
            allow_word(school_class, word.letters)
    except ValidationError as error:
        return refused(error.messages[0])
    return accepted()


@require_POST
@teacher_required
def drop(request: HttpRequest, class_id: int, word_id: int) -> HttpResponse:
    drop_word(get_object_or_404(taught_class(request, class_id).words, pk=word_id))
    return accepted()
