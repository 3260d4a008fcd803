"""What the class sees of a name, however it came in and whoever comes and goes."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.rosters import admissions, selectors, services
from classroom.people.rosters.models import Student
from classroom.people.rosters.names import Name, public
from tests.factories.people import EnrollmentFactory

AVA = Name("Ava", "Miller")


def shown(room):
    return list(room.enrollments.order_by("pk").values_list("display_name", flat=True))


@pytest.mark.parametrize(
    "stored",
    [
        "Ava (IEP)|Miller",
        "Ava(IEP)|Miller [504]",
        "(new) Ava|Miller (sits (always) in front)",
        "Ava (IEP, extra time|Miller",
        "Ava 'Avie'|Miller “Mills”",
        'Ava "the quiet one"|Miller*',
        "Ava - speech|Miller \u2013 ELL",
        "Ava: foster care|Miller, no photos",
        "Ava IEP|Miller 504 plan",
        "Ava-IEP|Miller/504",
        "IEP Ava|Miller ELL",
        "Ava peanut allergy|Miller GT/ELL",
        "Ava TDAH|Miller NEE",
        "Ava Miller|IEP",
        "Ava Miller|(ELL)",
    ],
)
def test_a_remark_is_no_part_of_the_public_name(stored):
    assert public(Name(*stored.split("|"))) == AVA


@pytest.mark.parametrize(
    "stored",
    [
        "Mary-Kate|Smith- Hall",
        "D'Andre|O'Neil",
        "Ka\u2018iulani|van 't Hof",
        "Otto|Varga, Jr.",
        "Tea|Ell",
        "AHMED|EL SAYED",
        "Ieper|Spedding",
        "TJ|de la Cruz III",
    ],
)
def test_a_name_is_not_taken_for_a_remark(stored):
    name = Name(*stored.split("|"))
    assert public(name) == name


@pytest.mark.django_db
def test_a_remark_typed_in_rename_is_kept_for_the_teacher_alone(teacher, room):
    [child] = services.enroll(room, [AVA])
    rename = reverse("rosters:rename-student", args=[room.pk, child.pk])
    teacher.post(rename, {"first_name": "Ava (IEP)", "last_name": "Miller"})

    assertContains(teacher.get(rename), "Ava (IEP)")
    assertContains(teacher.get(reverse("rosters:export", args=[room.pk])), "Ava (IEP)")
    for page in [
        Client().get(reverse("signin:secret", args=[room.code, child.pk])),
        teacher.get(reverse("rosters:card", args=[room.pk, child.pk])),
    ]:
        assertContains(page, "Ava M.")
        assertNotContains(page, "IEP")


@pytest.mark.django_db
def test_a_remark_in_a_childs_own_request_is_dropped(room):
    services.set_open_to_new_names(room, True)
    admissions.ask_to_join(room, Name("Ava (ADHD)", "M"))
    admissions.admit(room, [selectors.join_requests(room).get().pk])
    assert (shown(room), Student.objects.get().first_name) == (["Ava M."], "Ava")


@pytest.mark.django_db
def test_nobody_is_renamed_by_a_classmate_who_comes_or_goes(room):
    first, second = services.enroll(room, [AVA, AVA])
    services.remove_student(first)
    services.enroll(room, [Name("Ava", "Moore")])
    assert shown(room) == ["Ava M.", "Ava M. (2)", "Ava Mo."]
    services.restore_student(first)
    services.rename_student(second.student, Name("Ava", "Millar"))
    assert shown(room) == ["Ava M.", "Ava M. (2)", "Ava Mo."]
    services.rename_student(second.student, Name("Ava", "Ortiz"))
    assert shown(room) == ["Ava M.", "Ava O.", "Ava Mo."]


@pytest.mark.django_db
def test_an_upgrade_hides_stored_remarks_and_parts_shared_names_and_loses_nothing(room):
    rows = [
        ("Ava", "Miller", "Ava M.", timezone.now()),
        ("Ava", "Miller", "Ava M.", None),
        ("Ava (IEP)", "Moore", "Ava (IEP) M.", None),
        ("Kai", "Lee", "Kai Lee", None),
    ]
    for first, last, display_name, removed_at in rows:
        student = Student.objects.create(first_name=first, last_name=last)
        EnrollmentFactory(
            school_class=room, student=student, display_name=display_name, removed_at=removed_at
        )
    before = list(Student.objects.order_by("pk").values())

    migration = import_module(
        "classroom.people.rosters.migrations.0006_display_names_without_remarks"
    )
    migration.mend_display_names(apps, SimpleNamespace(connection=connection))

    assert shown(room) == ["Ava Mi.", "Ava M.", "Ava Mo.", "Kai Lee"]
    assert list(Student.objects.order_by("pk").values()) == before
