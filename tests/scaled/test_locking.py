"""The watch that every test on PostgreSQL runs under."""

import pytest

from classroom.activities.cards.seating import services
from tests.factories.people import SchoolClassFactory

pytestmark = [pytest.mark.scaled, pytest.mark.django_db]


def test_it_names_a_service_that_forgets_the_lock(monkeypatch, lock_watch):
    room = SchoolClassFactory()
    services.clear_chart(room)
    assert not lock_watch.unlocked

    monkeypatch.setattr(services, "lock_class", lambda class_id: None)
    services.clear_chart(room)
    assert lock_watch.unlocked.pop().startswith("classroom/activities/cards/seating/services.py:")
