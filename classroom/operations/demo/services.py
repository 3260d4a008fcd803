"""Adding and removing a demo class, in short transactions so that a real lesson can go on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.operations.demo.models import Demo
from classroom.operations.demo.simulation.children import FIRST_NAMES
from classroom.operations.demo.simulation.term import Term
from classroom.people.accounts.models import Teacher
from classroom.people.accounts.selectors import has_teachers, school_time_zone
from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import SchoolClass, Student
from classroom.people.rosters.names import Name
from classroom.people.rosters.selectors import unused_code
from classroom.people.rosters.services import enroll
from classroom.web.live import publish

# If an unfinished demo has not changed for this long, the process that was making it has died.
ABANDONED_AFTER = timedelta(seconds=20)
POLL_SECONDS = 0.25
# SQLite keeps no queue for its lock, so others get it only if it is left free for a while.
PAUSE_SECONDS = 0.025
# Until a school has a time zone, midday here is in school hours across the country.
MIDDLE_ZONE = ZoneInfo("America/Chicago")


class DemoRemovedError(Exception):
    """Someone removed the demo class while it was being made."""


def add_demo(teacher: Teacher | None) -> SchoolClass:
    """The teacher's demo class, made if need be. With no teacher, it waits for the first."""
    while True:
        demo = Demo.objects.filter(teacher=teacher).select_related("school_class").first()
        if demo is None:
            if demo := _begin(teacher):
                _fill(demo)
                return demo.school_class
        elif demo.is_whole:
            return demo.school_class
        elif demo.worked_at and timezone.now() - demo.worked_at < ABANDONED_AFTER:
            time.sleep(POLL_SECONDS)
        else:
            _remove(demo)


def remove_demo(teacher: Teacher | None) -> bool:
    """Delete the class, whole or not, with its children and all they did. False if none."""
    demo = Demo.objects.filter(teacher=teacher).select_related("school_class").first()
    if demo:
        _remove(demo)
    return demo is not None


@transaction.atomic
def hand_over_waiting_demo(teacher: Teacher) -> None:
    if Demo.objects.filter(teacher=None).update(teacher=teacher):
        demo = Demo.objects.get(teacher=teacher)
        if demo.is_whole:
            demo.school_class.teachers.add(teacher)


def marked_name(name: str) -> str:
    """Add "(simulated)" to the name, so that every page, printout and download shows it."""
    mark = _("(simulated)")
    if mark in name:
        return name
    room = (SchoolClass._meta.get_field("name").max_length or 0) - len(mark) - 1
    return f"{name[:room].rstrip()} {mark}"


def _begin(teacher: Teacher | None) -> Demo | None:
    """None if another request got there first."""
    code = unused_code()
    try:
        with transaction.atomic():
            made = SchoolClass.objects.create(name=_("Demo class"), code=code, is_simulated=True)
            return Demo.objects.create(teacher=teacher, school_class=made)
    except IntegrityError:
        if not Demo.objects.filter(teacher=teacher).exists():
            raise
        return None


def _fill(demo: Demo) -> None:
    zone = school_time_zone() if has_teachers() else MIDDLE_ZONE
    try:
        with _writing(demo):
            # The last name marks each row of a download, even once it is pasted elsewhere.
            roster = enroll(demo.school_class, [Name(n, _("Simulated")) for n in FIRST_NAMES])
            # Clear the join dates, or the reports would say that they joined after their lessons.
            demo.school_class.enrollments.update(joined_at=None)
        today = timezone.localdate(timezone=zone)
        Term(demo.school_class, roster, today, zone, partial(_writing, demo)).live()
        with _writing(demo):
            # The first teacher may have arrived meanwhile.
            demo.refresh_from_db(fields=["teacher"])
            Demo.objects.filter(pk=demo.pk).update(is_whole=True)
            if demo.teacher:
                demo.school_class.teachers.add(demo.teacher)
    except (Exception, KeyboardInterrupt):
        _remove(demo)
        raise


@contextmanager
def _writing(demo: Demo) -> Iterator[None]:
    with transaction.atomic():
        lock_class(demo.school_class_id)
        still_wanted = Demo.objects.filter(pk=demo.pk, worked_at__isnull=False)
        if not still_wanted.update(worked_at=timezone.now()):
            raise DemoRemovedError
        yield
    time.sleep(PAUSE_SECONDS)


def _remove(demo: Demo) -> None:
    school_class = demo.school_class
    with transaction.atomic():
        lock_class(school_class.pk)
        Demo.objects.filter(pk=demo.pk).update(is_whole=False, worked_at=None)
        school_class.teachers.clear()
    elsewhere = SchoolClass.objects.exclude(pk=school_class.pk)
    for enrollment in school_class.enrollments.all():
        with transaction.atomic():
            lock_class(school_class.pk)
            student = Student.objects.filter(pk=enrollment.student_id)
            student.exclude(enrollments__school_class__in=elsewhere).delete()
            publish.restart(student_channel(enrollment.pk))
        time.sleep(PAUSE_SECONDS)
    with transaction.atomic():
        lock_class(school_class.pk)
        SchoolClass.objects.filter(pk=school_class.pk).delete()
