from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from classroom.activities.quizzes import selectors, services
from classroom.activities.quizzes.forms import DeliveryForm, DueForm, QuizForm, initial_from
from classroom.activities.quizzes.guards import taught_quiz
from classroom.activities.quizzes.models import Quiz
from classroom.activities.quizzes.planning import states_for_options
from classroom.learning.sets.picker import offer_sets
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.web.pools import Pool, thread_pool

QUIZZES_PER_PAGE = 20


@require_GET
@teacher_required
def quiz_list(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    pages = Paginator(selectors.quizzes_of(school_class), QUIZZES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    summaries = selectors.summaries(list(page))
    context = {"school_class": school_class, "page": page, "summaries": summaries}
    return render(request, "activities/quizzes/list.html", context)


@require_http_methods(["GET", "POST"])
@teacher_required
def new(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    data = request.POST if request.method == "POST" else None
    form = QuizForm(data, initial=initial_from(request.GET))
    offer_sets(form, signed_in_teacher(request), school_class)
    if not form.is_valid():
        return render(
            request, "activities/quizzes/new.html", {"school_class": school_class, "form": form}
        )
    among = states_for_options(form.cleaned_data["states"], school_class)
    quiz = services.create_quiz(
        school_class,
        form.quiz_title(school_class),
        form.questions(among),
        among=among,
        recipe=form.recipe(school_class),
        strict_spelling=form.cleaned_data["strict_spelling"],
        due_at=form.cleaned_data["due_at"],
    )
    if quiz.length < form.cleaned_data["length"]:
        message = ngettext(
            "The quiz has %d question: those states and kinds make no more without repeating.",
            "The quiz has %d questions: those states and kinds make no more without repeating.",
            quiz.length,
        )
        messages.info(request, message % quiz.length)
    return _go_to(quiz)


@require_http_methods(["GET", "POST"])
@teacher_required
def again(request: HttpRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request, quiz_id)
    form = DeliveryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _go_to(services.give_again(quiz, due_at=form.cleaned_data["due_at"]))
    return render(request, "activities/quizzes/again.html", {"quiz": quiz, "form": form})


@require_http_methods(["GET", "POST"])
@teacher_required
def due(request: HttpRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request, quiz_id)
    if quiz.due_at is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = DueForm(data, initial={"due_at": quiz.due_at})
    if "now" in request.POST:
        services.change_due_date(quiz, min(quiz.due_at, timezone.now()))
    elif form.is_valid():
        services.change_due_date(quiz, form.cleaned_data["due_at"])
    else:
        return render(request, "activities/quizzes/due.html", {"quiz": quiz, "form": form})
    return _go_to(quiz)


@thread_pool(Pool.LONG_JOBS)
@require_POST
@teacher_required
def delete(request: HttpRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request, quiz_id)
    services.delete_quiz(quiz)
    messages.success(request, _("The quiz was deleted, with its answers."))
    return redirect("quizzes:list", quiz.school_class_id)


def _go_to(quiz: Quiz) -> HttpResponse:
    if quiz.step:
        return redirect("console:session", quiz.step.session_id)
    return redirect("quizzes:results", quiz.pk)
