from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from classroom.accounts.models import Teacher
from classroom.accounts.tokens import hash_token
from classroom.rosters import codes
from classroom.rosters.models import Enrollment, JoinRequest, SchoolClass


def classes_taught_by(teacher: Teacher) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(teachers=teacher).order_by(Lower("name"), "pk")


def class_with_code(typed: str) -> SchoolClass | None:
    return SchoolClass.objects.filter(code=codes.tidy_code(typed)).first()


def ever_enrolled(school_class: SchoolClass) -> QuerySet[Enrollment]:
    return (
        Enrollment.objects.filter(school_class=school_class)
        .select_related("student")
        .order_by(Lower("student__first_name"), Lower("student__last_name"), "pk")
    )


def enrolled(school_class: SchoolClass) -> QuerySet[Enrollment]:
    return ever_enrolled(school_class).filter(removed_at=None)


def removed(school_class: SchoolClass) -> QuerySet[Enrollment]:
    return ever_enrolled(school_class).exclude(removed_at=None)


def join_requests(school_class: SchoolClass) -> QuerySet[JoinRequest]:
    """Who is waiting, oldest first. `has_namesake` marks a name that the class already has."""
    namesakes = enrolled(school_class).filter(
        student__first_name__iexact=OuterRef("first_name"),
        student__last_name__istartswith=OuterRef("last_initial"),
    )
    return (
        _unexpired_join_requests()
        .filter(school_class=school_class, enrollment=None)
        .annotate(has_namesake=Exists(namesakes))
        .order_by("pk")
    )


def join_request_with_token(token: str) -> JoinRequest | None:
    return (
        _unexpired_join_requests()
        .filter(token_hash=hash_token(token))
        .select_related("school_class", "enrollment__student")
        .first()
    )


def _unexpired_join_requests() -> QuerySet[JoinRequest]:
    return JoinRequest.objects.filter(expires_at__gt=timezone.now())
