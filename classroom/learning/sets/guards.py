from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.learning.sets.models import OwnSet
from classroom.learning.sets.selectors import sets_made_by
from classroom.people.rosters.guards import signed_in_teacher


def own_set(request: HttpRequest, set_id: int) -> OwnSet:
    """Only its maker changes a set. A co-teacher copies it."""
    return get_object_or_404(sets_made_by(signed_in_teacher(request)), pk=set_id)
