"""What the class lists hold on a child. A merge joins these rows itself."""

from django.utils.translation import gettext_lazy

from classroom.people.holdings import (
    BY_ENROLLMENT,
    BY_STUDENT,
    Holding,
    Holdings,
    register,
)
from classroom.people.rosters.models import Enrollment, JoinRequest, Student


@register
class RosterHoldings(Holdings):
    tables = (
        Holding("child", gettext_lazy("Child"), Student, ("pk",), withheld=("secret",), order=10),
        Holding(
            "classes",
            gettext_lazy("Classes"),
            Enrollment,
            BY_STUDENT,
            context={gettext_lazy("Class"): lambda row: row.school_class.name},
            order=20,
        ),
        Holding(
            "requests",
            gettext_lazy("Requests to join"),
            JoinRequest,
            BY_ENROLLMENT,
            withheld=("token_hash",),
            order=180,
        ),
    )
