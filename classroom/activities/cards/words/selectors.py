from django.db.models import QuerySet

from classroom.activities.cards.words.models import ClassWord
from classroom.people.rosters.models import SchoolClass


def allowed_words(school_class: SchoolClass) -> QuerySet[ClassWord]:
    return school_class.words.filter(allowed=True).order_by("letters")


def suggested_words(school_class: SchoolClass) -> QuerySet[ClassWord]:
    return school_class.words.filter(allowed=False).select_related("suggested_by").order_by("pk")
