"""An id too large for the database is no row's, on every route."""

import pytest
from django.urls import reverse

from classroom.people.rosters.models import Enrollment
from classroom.server.middleware import OversizeIdMiddleware
from tests.access.test_every_url import ARGUMENTS, visit
from tests.access.world import build_world

pytestmark = pytest.mark.django_db

HUGE = 10**30


def test_in_any_place_of_any_address():
    world = build_world()
    statuses = {}
    for route, names in ARGUMENTS.items():
        for huge in (name for name in names if name.endswith("_id")):
            url = reverse(route, kwargs={n: world.arguments[n] for n in names} | {huge: HUGE})
            for visitor in ["owner"] if url.startswith("/teacher/") else ["owner", "child"]:
                for method in ("GET", "POST"):
                    reply, _writes = visit(world.clients[visitor], method, url)
                    statuses[method, url, visitor] = reply.status_code

    assert set(statuses.values()) == {404}


@pytest.mark.sqlite
def test_in_a_form(rf):
    with pytest.raises(OverflowError) as raised:
        Enrollment.objects.filter(student__in=[HUGE]).exists()

    reply = OversizeIdMiddleware(print).process_exception(rf.post("/"), raised.value)

    assert reply.status_code == 404
