from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from classroom.accounts import throttle
from classroom.accounts.tokens import hash_token, new_token
from classroom.live import publish
from classroom.rosters.channels import class_channel, student_channel
from classroom.rosters.models import Enrollment, JoinRequest
from classroom.signin.models import SignIn

SIGN_IN_LIFETIME = timedelta(hours=8)


def check_secret(enrollment: Enrollment, guess: str) -> bool:
    """Raises `MustWaitError`, without checking, after too many wrong guesses."""
    student = enrollment.student
    throttle.take_try(student)
    if not constant_time_compare(guess, student.secret):
        if student.is_out_of_free_tries:
            # The teacher's roster points out who is stuck.
            publish.refresh(class_channel(enrollment.school_class_id))
        return False
    throttle.clear_tries(student)
    return True


@transaction.atomic
def sign_in(enrollment: Enrollment) -> str:
    """Returns the token for the child's cookie."""
    token, now = new_token(), timezone.now()
    SignIn.objects.filter(expires_at__lte=now).delete()
    SignIn.objects.create(
        enrollment=enrollment,
        token_hash=hash_token(token),
        version=enrollment.sign_in_version,
        expires_at=now + SIGN_IN_LIFETIME,
    )
    publish.refresh(class_channel(enrollment.school_class_id))
    return token


def sign_out(token: str) -> None:
    """End this one sign-in. The child's other laptop stays signed in."""
    row = SignIn.objects.filter(token_hash=hash_token(token)).select_related("enrollment").first()
    if row:
        row.delete()
        publish.restart(student_channel(row.enrollment_id))
        publish.refresh(class_channel(row.enrollment.school_class_id))


@transaction.atomic
def sign_out_everywhere(children: Collection[Enrollment]) -> None:
    SignIn.objects.filter(enrollment__in=children).delete()
    # An admitted request is a way in, too.
    JoinRequest.objects.filter(enrollment__in=children).delete()
    for child in children:
        publish.restart(student_channel(child.pk))
        publish.refresh(class_channel(child.school_class_id))
