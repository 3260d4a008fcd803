import pytest

from classroom.activities.cards.replay.selectors import record_of
from classroom.activities.cards.tables import matches
from classroom.activities.cards.tables.models import Table
from games.record import FORMAT_VERSION
from tests.factories.lessons import start_lesson

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("read", [matches.match_at, record_of])
def test_a_table_stored_by_a_later_release_is_refused(read, monkeypatch):
    table = start_lesson().table
    Table.objects.update(format_version=FORMAT_VERSION + 1)
    table.refresh_from_db()
    monkeypatch.setattr(matches, "_latest", type(matches._latest)())

    with pytest.raises(matches.NewerFormatError, match=r"in format 2.*Upgrade Stateside"):
        read(table)
