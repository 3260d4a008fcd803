from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.activities.quizzes.gradebooks.forms import GradebookForm
from classroom.activities.quizzes.guards import taught_quiz
from classroom.people.rosters.guards import teacher_required
from classroom.people.rosters.uploads import uploads_in_memory
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.downloads import file_name, save_as


@repeatable
@uploads_in_memory
@teacher_required
def fill_in(request: HttpRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request, quiz_id)
    form = GradebookForm(quiz, request)
    filling = form.cleaned_data["filling"] if form.is_valid() else None
    if filling and "download" in request.POST:
        response = HttpResponse(filling.content, content_type="text/csv")
        name = [quiz.school_class.name, quiz.name, filling.book.product]
        save_as(response, file_name(name, "csv"))
        return response
    template = "_grades" if "HX-Request" in request.headers else "fill_in"
    context = {"quiz": quiz, "form": form, "filling": filling}
    return render(request, f"activities/quizzes/gradebooks/{template}.html", context)
