"""Who teaches a class. A class always has a teacher."""

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.operations.demo.services import remove_demo
from classroom.operations.privacy import erasures
from classroom.operations.privacy.errors import RefusedError
from classroom.operations.privacy.models import Expiry
from classroom.operations.privacy.selectors.classes import taught_alone_by
from classroom.people.accounts.models import Teacher
from classroom.people.accounts.services import act_as_administrator
from classroom.people.rosters.channels import class_channel
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import SchoolClass
from classroom.web.live import publish


@transaction.atomic
def add_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    lock_class(school_class.pk)
    if school_class.is_simulated:
        raise RefusedError(_("A demo class is not shared. Each teacher can add their own."))
    school_class.teachers.add(teacher)


@transaction.atomic
def take_teacher_off(school_class: SchoolClass, teacher: Teacher) -> None:
    lock_class(school_class.pk)
    if not school_class.teachers.exclude(pk=teacher.pk).exists():
        raise RefusedError(_("A class needs a teacher. Add another one first."))
    school_class.teachers.remove(teacher)
    teacher.try_outs.filter(school_class=school_class).delete()
    # Perhaps only this teacher saw the warning, so restart it for those who remain.
    Expiry.objects.filter(school_class=school_class).update(delete_at=None, is_shown=False)
    # Open pages must be authorized again.
    publish.restart(class_channel(school_class.pk))


def remove_teacher(administrator: Teacher, leaver: Teacher, heir: Teacher) -> None:
    """Delete the account. The heir gets the classes that would otherwise have no teacher."""
    with transaction.atomic():
        act_as_administrator(administrator, on=leaver)
        erasures.note_teacher(leaver, heir)
        for school_class in leaver.classes.filter(is_simulated=False).order_by("pk"):
            lock_class(school_class.pk)
            if taught_alone_by(leaver).filter(pk=school_class.pk).exists():
                add_teacher(school_class, heir)
            take_teacher_off(school_class, leaver)
        remove_demo(leaver)
        leaver.delete()
