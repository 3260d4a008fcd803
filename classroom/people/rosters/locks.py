"""On PostgreSQL, a lock for each class does what SQLite's single writer does."""

from django.db import connection
from django.db.models import QuerySet

from classroom.people.rosters.models import SchoolClass
from classroom.web.db.reads import prepared_rows


def lock_classes(**lookups: object) -> None:
    """Wait for the classes that match, and hold them until the transaction ends.

    Call it before reading or locking anything in them. What is read after it stays true, and the
    order in which a class's steps, tables and children are then locked cannot matter.
    """
    if connection.features.has_select_for_update:
        matching = SchoolClass.objects.filter(**lookups).values("pk")
        classes = SchoolClass.objects.filter(pk__in=matching).order_by("pk")
        # A full lock would also hold up every new row that points to the class.
        list(classes.select_for_update(no_key=True).values_list("pk"))


def lock_class(class_id: int) -> None:
    """Like `lock_classes` for one class, with a prepared query."""
    if connection.features.has_select_for_update:
        _locked_class(class_id)


@prepared_rows
def _locked_class(class_id: int) -> QuerySet[SchoolClass, tuple[int]]:
    return SchoolClass.objects.filter(pk=class_id).select_for_update(no_key=True).values_list("pk")
