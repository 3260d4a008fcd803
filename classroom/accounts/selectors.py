from zoneinfo import ZoneInfo

from django.utils import timezone

from classroom.accounts.models import Invitation, School, Teacher
from classroom.accounts.tokens import hash_token


def school_time_zone() -> ZoneInfo:
    return ZoneInfo(School.objects.values_list("time_zone", flat=True).first() or "UTC")


def has_teachers() -> bool:
    return Teacher.objects.exists()


def open_invitation(token: str) -> Invitation | None:
    invitation = Invitation.objects.filter(
        token_hash=hash_token(token), expires_at__gt=timezone.now()
    ).first()
    if invitation and invitation.for_first_teacher and has_teachers():
        return None
    return invitation
