import threading
from datetime import timedelta

from django.contrib.auth import authenticate
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from classroom.accounts import selectors, throttle
from classroom.accounts.models import Invitation, School, Teacher
from classroom.accounts.tokens import hash_token, new_token

INVITATION_LIFETIME = timedelta(days=7)

# A password hash keeps a core and a request thread busy. Moves need the others.
_password_checks = threading.BoundedSemaphore(2)


class InvitationUsedError(Exception):
    pass


def first_teacher_path() -> str | None:
    """A new link that creates the first teacher, or None once there is one."""
    if selectors.has_teachers():
        return None
    token, now = new_token(), timezone.now()
    Invitation.objects.filter(expires_at__lte=now).delete()
    Invitation.objects.create(
        token_hash=hash_token(token), for_first_teacher=True, expires_at=now + INVITATION_LIFETIME
    )
    return reverse("accounts:welcome", args=[token])


@transaction.atomic
def accept_invitation(token: str, teacher: Teacher, time_zone: str) -> Teacher:
    """Save this new teacher, whose password is already hashed."""
    # Holding the school's row makes racing invitations take turns.
    School.objects.select_for_update().get_or_create(pk=1)
    invitation = selectors.open_invitation(token)
    if invitation is None:
        raise InvitationUsedError
    teacher.is_administrator = invitation.for_first_teacher
    teacher.save()
    invitation.delete()
    if invitation.for_first_teacher:
        set_time_zone(time_zone)
        Invitation.objects.filter(for_first_teacher=True).delete()
    return teacher


def set_time_zone(time_zone: str) -> None:
    School.objects.update_or_create(pk=1, defaults={"time_zone": time_zone})


def check_password(username: str, password: str) -> Teacher | None:
    """The teacher with this password, if any. Raises `MustWaitError` rather than check it."""
    if not _password_checks.acquire(blocking=False):
        raise throttle.MustWaitError(seconds=2)
    try:
        account = Teacher.objects.filter(username=Teacher.normalize_username(username)).first()
        if account:
            throttle.take_try(account)
        teacher = authenticate(username=username, password=password)
    finally:
        _password_checks.release()
    if not isinstance(teacher, Teacher):
        return None
    throttle.clear_tries(teacher)
    return teacher
