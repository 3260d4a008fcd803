"""The three screens: class code, name, secret."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.http import require_POST

from classroom.accounts.throttle import MustWaitError
from classroom.rosters import admissions, pictures, selectors
from classroom.rosters.names import fold
from classroom.rosters.services import RosterError
from classroom.signin import browser, services
from classroom.signin.cookies import JOIN_COOKIE, set_token
from classroom.signin.forms import CodeForm, NewNameForm, SecretForm
from classroom.signin.guards import own_join_request, serve_child, signed_in_enrollment
from classroom.signin.language import chosen_language, remember_choice


def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        return redirect("signin:names", form.cleaned_data["code"].code)
    if not form.is_bound:
        if enrollment := signed_in_enrollment(request):
            serve_child(request, enrollment)
            return render(request, "signin/still_you.html", {"enrollment": enrollment})
        if join_request := own_join_request(request):
            return redirect("signin:waiting", join_request.school_class.code)
    return render(request, "signin/code.html", {"form": form})


def pick_name(request: HttpRequest, code: str) -> HttpResponse:
    school_class = selectors.class_with_code(code)
    if school_class is None:
        return _unknown_code(request, code)
    form = NewNameForm(request.POST or None)
    if form.is_valid():
        try:
            token = admissions.ask_to_join(school_class, form.name)
        except RosterError as error:
            form.add_error(None, str(error))
        else:
            response = redirect("signin:waiting", school_class.code)
            browser.forget_child(request, response)
            set_token(response, JOIN_COOKIE, token)
            if language := chosen_language(request):
                remember_choice(response, language, admissions.REQUEST_LIFETIME)
            return response
    enrollments = sorted(selectors.enrolled(school_class), key=lambda row: fold(row.display_name))
    form.fields["first_name"].widget.attrs["autofocus"] = not enrollments
    context = {"school_class": school_class, "enrollments": enrollments, "form": form}
    return render(request, "signin/names.html", context)


def give_secret(request: HttpRequest, code: str, enrollment_id: int) -> HttpResponse:
    school_class = selectors.class_with_code(code)
    if school_class is None:
        return _unknown_code(request, code)
    enrollment = get_object_or_404(selectors.enrolled(school_class), pk=enrollment_id)
    translation.activate(chosen_language(request) or enrollment.student.language)
    form = SecretForm(request.POST or None)
    try:
        is_right = form.is_valid() and services.check_secret(
            enrollment, form.cleaned_data["secret"]
        )
    except MustWaitError:
        is_right = False
    if is_right:
        response = redirect("desk:home")
        browser.forget_join_request(request, response)
        browser.hand_to(request, response, enrollment)
        return response
    context = {
        "school_class": school_class,
        "enrollment": enrollment,
        "pictures": pictures.PICTURES,
        "slots": range(1, pictures.SECRET_LENGTH + 1),
        "was_wrong": form.is_bound,
        "seconds_to_wait": enrollment.student.seconds_to_wait,
    }
    return render(request, "signin/secret.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    response = redirect("signin:code")
    browser.forget_child(request, response)
    return response


def _unknown_code(request: HttpRequest, code: str) -> HttpResponse:
    context = {"form": CodeForm({"code": code})}
    return render(request, "signin/code.html", context, status=HTTPStatus.NOT_FOUND)
