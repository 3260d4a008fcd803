"""Pages at moments of a lesson that a walk through the routes does not meet."""

from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from classroom.lessons.services import attend
from classroom.pages.teacher.services import stop_step
from classroom.people.rosters import admissions
from classroom.people.rosters.models import JoinRequest
from tests.factories.finished import finish
from tests.factories.lessons import plan_lesson
from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.clients import child_client, teacher_client


def audit_teachers_screens(visitor, teacher, session, moment):
    visitor.open(teacher, reverse("console:session", args=[session.pk]))
    visitor.audit(f"console {moment}")
    visitor.open(teacher, reverse("console:projector", args=[session.school_class_id]))
    visitor.audit(f"projector {moment}")


def test_before_during_and_after_a_game(visitor):
    lesson = plan_lesson(5)
    EnrollmentFactory(school_class=lesson.school_class)
    QuizFactory(school_class=lesson.school_class)
    teacher, child = lesson.teacher, lesson.clients[lesson.children[0].pk]
    page = visitor.open(child, reverse("student:home"))
    expect(page.get_by_role("heading", name="Quizzes to do")).to_be_visible()
    visitor.audit("waiting, with homework")
    audit_teachers_screens(visitor, teacher, lesson.session, "in the lobby")
    lesson.start()
    audit_teachers_screens(visitor, teacher, lesson.session, "during a game")
    finish(lesson, most_moves=30)
    audit_teachers_screens(visitor, teacher, lesson.session, "after a game")
    visitor.assert_no_faults()


def test_a_live_quiz_that_the_bell_cuts_short(visitor):
    quiz = QuizFactory(live=True)
    quick, slow = EnrollmentFactory.create_batch(2, school_class=quiz.school_class)
    for child, answers in ((quick, 4), (slow, 1)):
        attend(quiz.step.session, child)
        take_quiz(quiz, child, knows=["OH"], stop_after=answers)
    teacher = teacher_client(quiz.school_class.teachers.get())
    audit_teachers_screens(visitor, teacher, quiz.step.session, "during a quiz")
    stop_step(quiz.step.session)
    page = visitor.open(child_client(slow), reverse("quizzes:take", args=[quiz.pk]))
    expect(page.get_by_role("heading", name="This quiz has closed")).to_be_focused()
    visitor.audit("closed quiz")
    page = visitor.open(child_client(quick), reverse("student:home"))
    expect(page.get_by_role("link", name="See my quiz")).to_be_visible()
    visitor.audit("waiting, after a quiz")
    visitor.assert_no_faults()


def test_a_newcomer_asks_to_join(visitor):
    school_class = SchoolClassFactory(open_to_new_names=True)
    path = reverse("signin:names", args=[school_class.code])
    page = visitor.open(Client(), path)
    visitor.audit("typing a name")
    visitor.post(path, first_name="Ava", last_initial="M")
    expect(page).to_have_url(visitor.site + reverse("signin:waiting", args=[school_class.code]))
    visitor.audit("waiting to be let in")
    admissions.admit(school_class, [JoinRequest.objects.get().pk])
    page.reload()
    expect(page.locator(".new-secret")).to_be_visible()
    visitor.audit("new secret")
    visitor.open(Client(), "/no-such-page/")
    visitor.audit("not found")
    visitor.assert_no_faults()
