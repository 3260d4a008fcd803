import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.test_releases import FIRST, put_database, succeed


@pytest.mark.slow
def test_answers_given_in_the_first_release_earn_their_cards(tmp_path):
    put_database(FIRST, tmp_path)
    succeed("migrate", data_dir=tmp_path)

    with closing(sqlite3.connect(tmp_path / "stateside.sqlite3")) as database:
        cards = set(database.execute("SELECT student_id, 'capital:' || state FROM rewards_card"))
        known = set(
            database.execute(
                "SELECT student_id, fact FROM learning_memory"
                " WHERE fact LIKE 'capital:%' AND fades_day > 0"
            )
        )
    assert cards == known
    assert {(4, "capital:TX"), (4, "capital:VT")} < cards  # Typed in the live quiz.
    assert (2, "capital:OH") not in cards  # Picked once from four choices.
