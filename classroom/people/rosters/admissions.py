"""Join requests: a child types their own name, and the teacher admits them or turns them away."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people.accounts.tokens import hash_token, new_token
from classroom.people.rosters import selectors, services
from classroom.people.rosters.channels import class_channel, join_request_channel
from classroom.people.rosters.locks import lock_class, lock_classes
from classroom.people.rosters.models import JoinRequest, SchoolClass
from classroom.people.rosters.names import Name
from classroom.web.live import publish

MAX_WAITING = services.MAX_STUDENTS
REQUEST_LIFETIME = timedelta(hours=1)


@transaction.atomic
def ask_to_join(school_class: SchoolClass, name: Name) -> str:
    """Returns the token for the child's cookie."""
    lock_class(school_class.pk)
    school_class.refresh_from_db(fields=["open_to_new_names"])
    if not school_class.open_to_new_names:
        raise services.RosterError(_("This class is not taking new names. Ask your teacher."))
    if selectors.join_requests(school_class).count() >= MAX_WAITING:
        raise services.RosterError(_("Too many names are waiting. Tell your teacher."))
    token, now = new_token(), timezone.now()
    school_class.join_requests.filter(expires_at__lte=now).delete()
    JoinRequest.objects.create(
        school_class=school_class,
        first_name=name.first,
        last_initial=name.last,
        token_hash=hash_token(token),
        expires_at=now + REQUEST_LIFETIME,
    )
    publish.refresh(class_channel(school_class.pk))
    return token


@transaction.atomic
def admit(school_class: SchoolClass, request_ids: Collection[int]) -> None:
    """Enroll those of these requests that are still waiting."""
    lock_class(school_class.pk)
    waiting = list(selectors.join_requests(school_class).filter(pk__in=request_ids))
    enrollments = services.enroll(school_class, [request.full_name for request in waiting])
    for request, enrollment in zip(waiting, enrollments, strict=True):
        request.enrollment = enrollment
        request.expires_at = timezone.now() + REQUEST_LIFETIME
        publish.restart(join_request_channel(request.pk))
    JoinRequest.objects.bulk_update(waiting, ["enrollment", "expires_at"])


@transaction.atomic
def turn_away(school_class: SchoolClass, request_ids: Collection[int]) -> None:
    lock_class(school_class.pk)
    for request in selectors.join_requests(school_class).filter(pk__in=request_ids):
        _forget(request)


@transaction.atomic
def withdraw(token: str) -> None:
    """Forget this browser's request. An admitted child stays on the roster."""
    lock_classes(join_requests__token_hash=hash_token(token))
    if request := selectors.join_request_with_token(token):
        _forget(request)


def _forget(request: JoinRequest) -> None:
    publish.restart(join_request_channel(request.pk))
    publish.refresh(class_channel(request.school_class_id))
    request.delete()
