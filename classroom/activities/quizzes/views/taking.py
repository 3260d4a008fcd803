"""A child's quiz page.

Marks wait until the last answer: a neighbor has the same questions, and one question's feedback
can give away another's answer. Only the spelling of a near miss shows at once. In a live quiz
the right answers wait until the teacher ends it.
"""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.activities.quizzes import selectors, services, wording
from classroom.activities.quizzes.guards import own_quiz
from classroom.activities.quizzes.models import Attempt, Quiz
from classroom.learning.questions.responses import BadResponse, read_response
from classroom.lessons.channels import waiting_channel
from classroom.lessons.selectors import open_session, running_step
from classroom.lessons.waiting import mark_present
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.people.signin.viewer import open_child_stream
from classroom.web.live.hub import Update
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.replies import refused

NO_STEP = "none"


@require_GET
@student_required
def take(request: HttpRequest, child: Enrollment, quiz_id: int) -> HttpResponse:
    quiz = own_quiz(child, quiz_id)
    if not quiz.given_at:
        return redirect("student:home")
    with suppress(services.QuizClosedError):
        services.start(quiz, child)
    mark_present(child)
    during = _running_step(child)
    if quiz.step and quiz.step.is_running:
        during = str(quiz.step.pk)
    context = _sheet(quiz, selectors.attempt_at(quiz, child))
    context |= {"child": child, "quiz_id": quiz_id, "during": during}
    return render(request, "activities/quizzes/take.html", context)


@repeatable
@require_POST
@student_required
def answer(request: HttpRequest, child: Enrollment, quiz_id: int) -> HttpResponse:
    quiz = own_quiz(child, quiz_id)
    attempt = selectors.attempt_at(quiz, child)
    positions = {_key(attempt, n): n for n in range(1, len(attempt.paper) + 1)} if attempt else {}
    position = positions.get(request.POST.get("asked", ""))
    if attempt is None or position is None:
        return refused(_("That question is not in your quiz. Reload the page."))

    question = attempt.question_at(position)
    note: dict[str, Any]
    try:
        saved = services.save_answer(attempt, position, read_response(question, request.POST))
        note = {"saved": True, "spelling": wording.key(question) if saved.near_miss else ""}
    except BadResponse as error:
        return refused(str(error))
    except services.StaleAnswerError:
        note = {"stale": True}
    except services.QuizClosedError:
        note = {"too_late": True}
    if "HX-Request" not in request.headers:
        return redirect("quizzes:take", quiz_id)
    quiz = own_quiz(child, quiz_id)
    context = _sheet(quiz, selectors.attempt_at(quiz, child)) | note
    return render(request, "activities/quizzes/_sheet.html", context)


def _sheet(quiz: Quiz, attempt: Attempt | None) -> dict[str, Any]:
    answered = attempt.answers.count() if attempt else 0
    context: dict[str, Any] = {"quiz": quiz, "answered": answered}
    if attempt and answered == quiz.length:
        context["review"] = selectors.review(attempt)
        context["answers_are_held"] = selectors.answers_are_held(quiz)
    elif attempt and attempt.paper and selectors.may_answer(quiz, attempt):
        position = answered + 1
        context["question"] = attempt.question_at(position)
        context |= {"position": position, "key": _key(attempt, position)}
    return context


def _key(attempt: Attempt, position: int) -> str:
    """The key includes the attempt, so a tab that another child left open cannot answer here."""
    return f"{attempt.pk}-{position}"


@repeatable
@require_GET
@student_required
def check(request: HttpRequest, child: Enrollment, quiz_id: int) -> HttpResponse:
    """The page's live region. It leaves out the question, so no update disturbs an answer."""
    during = request.GET.get("during", NO_STEP)
    mark_present(child)
    if _class_moved_on(child, quiz_id, during):
        return redirect("student:home")
    return render(
        request, "activities/quizzes/_listener.html", {"quiz_id": quiz_id, "during": during}
    )


@require_GET
@student_required
def stream(request: HttpRequest, child: Enrollment, quiz_id: int) -> HttpResponse:
    own_quiz(child, quiz_id)
    during = request.GET.get("during", NO_STEP)
    channels = [waiting_channel(child.school_class_id)]
    return open_child_stream(
        request, child, channels, lambda: Update(restart=_class_moved_on(child, quiz_id, during))
    )


def _running_step(child: Enrollment) -> str:
    step = running_step(open_session(child.school_class))
    return str(step.pk) if step else NO_STEP


def _class_moved_on(child: Enrollment, quiz_id: int, during: str) -> bool:
    """`during` is the step that was running when the child opened the page."""
    quiz = child.school_class.quizzes.select_related("step").filter(pk=quiz_id).first()
    if quiz is None:
        return True
    if quiz.step and during == str(quiz.step.pk):
        return not quiz.step.is_running
    return _running_step(child) not in (during, NO_STEP)
