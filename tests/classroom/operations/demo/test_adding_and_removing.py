from contextlib import suppress
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from classroom.learning.models import Observation
from classroom.operations.demo import services
from classroom.operations.demo.models import Demo
from classroom.operations.demo.simulation import term
from classroom.people.rosters.models import SchoolClass, Student
from classroom.people.rosters.services import rename_class
from tests.factories.people import EnrollmentFactory, SchoolClassFactory, TeacherFactory

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    """Like the end of the process, it gives no handler a chance to tidy up."""


@pytest.fixture
def teacher(client):
    teacher = TeacherFactory()
    client.force_login(teacher)
    return teacher


def row_counts():
    return {model: model.objects.count() for model in apps.get_models(include_auto_created=True)}


def demo_command(*arguments):
    return call_command("demo", *arguments, stdout=StringIO())


def interrupt(monkeypatch, action):
    """Run `action` as the first child's history is stored."""
    record = term.record

    def interrupted(observations):
        monkeypatch.setattr(term, "record", record)
        action()
        return record(observations)

    monkeypatch.setattr(term, "record", interrupted)


def raising(error):
    def action():
        raise error

    return action


def test_the_button_makes_one_class_and_lands_on_its_progress(client, teacher, pretest_only):
    assert "Add a demo class" in client.get(reverse("rosters:classes")).text
    landings = {client.post(reverse("demo:add")).url for _ in range(2)}
    assert landings == {reverse("reports:class", args=[teacher.classes.get().pk])}
    assert "Add a demo class" not in client.get(reverse("rosters:classes")).text


def test_removal_leaves_nothing_and_spares_real_classes(client, teacher, one_lesson):
    EnrollmentFactory(school_class__teacher=teacher)
    before = row_counts()
    client.post(reverse("demo:add"))
    assert Observation.objects.count() > 500
    client.post(reverse("demo:remove"))
    assert row_counts() == before


def test_only_its_own_teacher_removes_it(client, teacher, pretest_only):
    theirs = services.add_demo(TeacherFactory())
    client.post(reverse("demo:remove"))
    assert client.get(reverse("reports:class", args=[theirs.pk])).status_code == 404
    client.logout()
    for route in ("demo:add", "demo:remove"):
        assert client.post(reverse(route)).url == reverse("accounts:sign-in")
    assert SchoolClass.objects.get() == theirs


def test_it_is_marked_everywhere_even_when_renamed(client, teacher, one_lesson):
    school_class = services.add_demo(teacher)
    rename_class(school_class, "R" * 60)
    assert len(school_class.name) == 60
    child = [school_class.pk, school_class.enrollments.first().pk]
    session, quiz = [school_class.sessions.get().pk], [school_class.quizzes.first().pk]
    for route, arguments in {
        "rosters:classes": [],
        "rosters:students": [school_class.pk],
        "console:class": [school_class.pk],
        "console:session": session,
        "quizzes:results": quiz,
        "reports:class": [school_class.pk],
        "reports:child": child,
        "reports:parent-page": child,
        "reports:session": session,
    }.items():
        assert "R (simulated)" in client.get(reverse(route, args=arguments)).text, route
    download = client.get(reverse("reports:class-export", args=[school_class.pk, "csv"]))
    assert "simulated" in download["Content-Disposition"]
    assert b"Amara Simulated" in download.getvalue()


def test_the_history_is_seeded_and_the_secrets_are_not(one_lesson):
    def made():
        school_class = services.add_demo(TeacherFactory())
        students = Student.objects.filter(enrollments__school_class=school_class).order_by("pk")
        history = Observation.objects.filter(student__in=students).order_by("pk")
        assert not school_class.open_to_new_names
        return list(history.values_list("fact", "answer")), [each.secret for each in students]

    (history, secrets), (same_history, other_secrets) = made(), made()
    assert history == same_history
    assert secrets != other_secrets


def test_a_half_made_class_is_hidden_and_then_replaced(teacher, pretest_only, monkeypatch):
    interrupt(monkeypatch, raising(Killed))
    with suppress(Killed):
        services.add_demo(teacher)
    half_made = SchoolClass.objects.get()
    assert not teacher.classes.exists()

    Demo.objects.update(worked_at=timezone.now() - services.ABANDONED_AFTER)
    whole = services.add_demo(teacher)
    assert SchoolClass.objects.get() == teacher.classes.get() == whole != half_made
    assert Student.objects.count() == 24


def test_a_second_click_waits_for_the_first(teacher, pretest_only, monkeypatch):
    first = services.add_demo(teacher)
    Demo.objects.update(is_whole=False)
    monkeypatch.setattr(services.time, "sleep", lambda _: Demo.objects.update(is_whole=True))
    assert services.add_demo(teacher) == first
    assert Demo.objects.get().is_whole


def test_a_failure_leaves_nothing(teacher, pretest_only, monkeypatch):
    before = row_counts()
    interrupt(monkeypatch, raising(MemoryError))
    with pytest.raises(MemoryError):
        services.add_demo(teacher)
    assert row_counts() == before


def test_removal_stops_the_making(teacher, pretest_only, monkeypatch):
    before = row_counts()
    interrupt(monkeypatch, lambda: Demo.objects.update(worked_at=None))
    with pytest.raises(services.DemoRemovedError):
        services.add_demo(teacher)
    assert row_counts() == before


def test_the_command_keeps_the_class_for_the_first_teacher(pretest_only):
    demo_command()
    demo_command()
    first, second = TeacherFactory(), TeacherFactory()
    demo_command()
    assert first.classes.get() == SchoolClass.objects.get()
    assert not second.classes.exists()


def test_a_first_teacher_who_arrives_meanwhile_gets_it(pretest_only, monkeypatch):
    interrupt(monkeypatch, TeacherFactory)
    assert services.add_demo(None).teachers.count() == 1


def test_the_command_takes_a_teacher(pretest_only):
    _, chosen = TeacherFactory(), TeacherFactory(username="rivera")
    with pytest.raises(CommandError, match="No teacher has the username 'nobody'"):
        demo_command("--teacher", "nobody")
    demo_command("--teacher", "Rivera")
    assert demo_command("--remove") == "No demo class found."
    assert chosen.classes.get().is_simulated
    assert demo_command("--remove", "--teacher", "rivera") == "Removed the demo class."
    assert not SchoolClass.objects.exists()


def test_it_does_not_take_an_archived_classs_code(pretest_only, monkeypatch):
    archived = SchoolClassFactory(archived_at=timezone.now())
    monkeypatch.setattr(
        "classroom.people.rosters.codes.new_code", iter([archived.code, "CD4FG"]).__next__
    )
    assert services.add_demo(None).code == "CD4FG"
