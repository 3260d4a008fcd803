from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from classroom.people.rosters.exporting import as_csv
from classroom.people.rosters.forms import pack, unpack
from classroom.people.rosters.names import Listed, Name, tidy
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.layouts import CHOOSABLE
from classroom.people.rosters.reading.lists import read_list
from classroom.people.rosters.reading.sources import file_tables, pasted_tables
from tests.classroom.people.rosters.lists import EXPECTED, read, sample

seeded = settings(
    derandomize=True,
    max_examples=300,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
PIECES = [
    *"\t\n\n\r ,,;|\"'\0-=.(#?\ufeff",
    *["   ", "1.", "120034", "Ava", "de la", "Jr", "Peña, José", " <a@b.example>", "Thanks"],
    *["First", "Last", "Name", "Student", "ID", "Section", "Nombre", "First,Last\n"],
    "\ufefffirst_name,last_name,school_id\n",
]
list_like = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
columns = st.none() | st.dictionaries(st.sampled_from(CHOOSABLE), st.integers(0, 4))


@st.composite
def damaged_samples(draw):
    content = bytearray(sample(draw(st.sampled_from(sorted(EXPECTED)))))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.integers(0, 8))] = draw(st.binary(max_size=8))
    return bytes(content)


def check(reader, content, **choices):
    with suppress(ReadError):
        found = read_list(reader(content), **choices)
        for entry in found.entries:
            assert entry.child or entry.reason
            assert entry.child is None or unpack(pack(entry.child)) == entry.child


@seeded
@given(st.binary() | damaged_samples() | list_like.map(str.encode))
def test_any_file_gives_storable_children_or_our_own_error(content):
    check(file_tables, content)


@seeded
@given(st.text() | list_like, columns)
def test_any_paste_gives_storable_children_or_our_own_error(text, chosen):
    check(pasted_tables, text, columns=chosen)


def stored(length):
    return (st.text() | list_like).map(lambda text: tidy(tidy(text)[:length]))


# An id such as 1.2E+11 is taken for one that a spreadsheet has rounded.
ids = stored(20).filter(lambda text: "e+" not in text.lower())
children = st.builds(Listed, st.builds(Name, stored(30).filter(bool), stored(30)), ids)


@pytest.mark.fault(18)
@seeded
@given(st.lists(children, min_size=1, max_size=5))
@example([Listed(Name("Test", "Student"), "none"), Listed(Name("Total", ""), "120.0")])
@example([Listed(Name("First;Last;ID;Section", "'=1+1")), Listed(Name("1. Ava", "M?"))] * 2)
def test_whatever_a_class_holds_is_read_back_from_its_export(listed):
    assert read(as_csv(listed).encode("utf-8-sig")).children == listed
