"""Deleting classes that nobody uses: a deletion waits until a teacher has seen the warning."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session as TeacherSignIn
from django.db import transaction
from django.utils import timezone

from classroom.operations.privacy.models import Expiry, Retention
from classroom.operations.privacy.selectors.retention import expiries_for, kept_until
from classroom.operations.privacy.services.classes import begin_deleting
from classroom.people.accounts.models import Teacher
from classroom.people.accounts.throttle import forget_old_tries
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import JoinRequest, SchoolClass
from classroom.people.signin.models import SignIn
from classroom.web.db.jobs import short_write

WARNING = timedelta(days=30)
# After the server was off for this long, a warning starts over.
LONG_GAP = timedelta(days=14)
# After this long, a teacher must see the warning again, and then has at least LAST_CALL.
# The last call is given only once. Otherwise a server that runs one day a week would never delete.
SHORT_GAP = timedelta(days=1)
LAST_CALL = timedelta(days=2)


def set_retention(months: int) -> None:
    """Deletes nothing, however short the period."""
    Retention.objects.update_or_create(pk=1, defaults={"months": months})
    review_classes()


def review_classes() -> None:
    for class_id in SchoolClass.objects.filter(is_simulated=False).values_list("pk", flat=True):
        with short_write():
            if school_class := _locked(class_id):
                _review(school_class, timezone.now())


def shut_expired_classes() -> None:
    """Close each class whose warning has run out. `purging` then deletes its rows."""
    due = Expiry.objects.filter(delete_at__lte=timezone.now())
    for class_id in list(due.values_list("school_class", flat=True)):
        with short_write():
            school_class, now = _locked(class_id), timezone.now()
            if school_class and _has_run_out(_review(school_class, now), now):
                begin_deleting(school_class)


@transaction.atomic
def clear_lapsed_sign_ins() -> None:
    now = timezone.now()
    SignIn.objects.filter(expires_at__lte=now).delete()
    JoinRequest.objects.filter(expires_at__lte=now).delete()
    forget_old_tries()
    # A Django session can hold a message that was never shown, with a child's name in it.
    TeacherSignIn.objects.filter(expire_date__lte=now).delete()


def warn(teacher: Teacher) -> list[Expiry]:
    """The warnings to show this teacher now. Showing one starts its countdown."""
    shown = []
    for class_id in list(expiries_for(teacher).values_list("school_class", flat=True)):
        with transaction.atomic():
            school_class, now = _locked(class_id), timezone.now()
            if school_class is None or (expiry := _review(school_class, now)) is None:
                continue
            if not expiry.is_shown:
                expiry.delete_at = max(expiry.delete_at or now + WARNING, now + LAST_CALL)
                expiry.is_shown = True
                expiry.save(update_fields=["delete_at", "is_shown"])
            shown.append(expiry)
    return shown


@transaction.atomic
def keep_class(school_class: SchoolClass) -> None:
    school_class.kept_at = timezone.now()
    school_class.save(update_fields=["kept_at"])
    Expiry.objects.filter(school_class=school_class).delete()


def _locked(class_id: int) -> SchoolClass | None:
    """Lock the class and return it, or None if it is deleted or being deleted."""
    lock_class(class_id)
    return SchoolClass.objects.filter(pk=class_id, deletion=None).first()


def _review(school_class: SchoolClass, now: datetime) -> Expiry | None:
    """Create, remove or restart the class's warning, according to when it was last used."""
    until = kept_until(school_class)
    if until > now + WARNING:
        Expiry.objects.filter(school_class=school_class).delete()
        return None
    expiry, _created = Expiry.objects.get_or_create(
        school_class=school_class, defaults={"checked_at": now}
    )
    # The clock may also have been put back.
    gap = abs(now - expiry.checked_at)
    if gap > LONG_GAP or (expiry.delete_at and expiry.delete_at < until):
        expiry.delete_at, expiry.is_shown = None, False
    elif gap > SHORT_GAP and not _had_last_call(expiry):
        expiry.is_shown = False
    expiry.checked_at = now
    expiry.save()
    return expiry


def _had_last_call(expiry: Expiry) -> bool:
    return bool(expiry.delete_at and expiry.checked_at >= expiry.delete_at - LAST_CALL)


def _has_run_out(expiry: Expiry | None, now: datetime) -> bool:
    return bool(expiry and expiry.is_shown and expiry.delete_at and expiry.delete_at <= now)
