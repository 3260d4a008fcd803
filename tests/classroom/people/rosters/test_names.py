import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.people.rosters.codes import new_code
from classroom.people.rosters.names import Name, display_names, fold


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("Ava Miller|Ben Moore|Cher", "Ava M.|Ben M.|Cher"),
        ("Ava Miller|Ava Moore|Ava Ortiz", "Ava Mi.|Ava Mo.|Ava O."),
        ("Ava Miller|Ava Miller|Ava Miller", "Ava M.|Ava M. (2)|Ava M. (3)"),
        ("Ava M|Ava Miller", "Ava M.|Ava Mi."),
        ("Kai Lee|Kai Leeds", "Kai L.|Kai Leed."),
        ("Kai Li|Kai Lo", "Kai Li|Kai Lo"),
        ("Ava Williams|Ava Williamson", "Ava W.|Ava W. (2)"),
        ("Sean O'Brien|Sean Ortiz", "Sean O'B.|Sean Or."),
        ("José Peña|Jose Park", "José Pe.|Jose Pa."),
    ],
)
def test_classmates_see_as_little_as_tells_children_apart(names, shown):
    parsed = [Name(*name.partition(" ")[::2]) for name in names.split("|")]
    assert display_names(parsed) == shown.split("|")


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.builds(Name, st.sampled_from(["A", "á", "A M."]), st.text("Mm. (2)é"))))
def test_display_names_never_clash(names):
    assert len(set(map(fold, display_names(names)))) == len(names)


def test_codes_hold_no_lookalikes_and_spell_nothing():
    for code in (new_code() for _ in range(500)):
        assert len(code) == 5
        assert not re.search("[01LAEIOUY]|[A-Z]{3}", code)
