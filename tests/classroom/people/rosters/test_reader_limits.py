import io
import re
import zipfile

import pytest

from classroom.people.rosters.reading import limits
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.sources import file_tables, pasted_tables
from tests.classroom.people.rosters.lists import read, workbook
from tests.classroom.people.rosters.oversized import OVERSIZED


def refusal(reader, content):
    with pytest.raises(ReadError) as caught:
        reader(content)
    return caught.value.message


def test_five_thousand_rows_are_read_and_one_more_is_refused():
    text = "First,Last\n" + "Ava,Miller\n" * limits.MAX_ROWS
    assert len(read(text).children) == 5000
    assert "5,000 rows" in refusal(read, text + "Ben,Ortiz")


def test_reading_stops_at_the_limit_and_never_reaches_the_damage_beyond_it():
    text = b"First,Last\n" + b"Ava,Miller\n" * 6000 + b'"never closed\nBen,Ortiz'
    assert "5,000 rows" in refusal(file_tables, text)


def test_a_spreadsheets_empty_rows_do_not_count():
    assert len(read("First,Last\nAva,Miller\n" + ",\r\n" * 1_000_000).children) == 1


def test_size_and_width_are_limited():
    assert "5 MB" in refusal(read, b"x" * (limits.MAX_FILE_BYTES + 1))
    assert "too many columns" in refusal(read, "First,Last" + ",x" * limits.MAX_COLUMNS)
    assert "100,000 characters" in refusal(pasted_tables, "x" * (limits.MAX_PASTE_LENGTH + 1))


def test_a_small_workbook_that_unpacks_to_too_much_is_refused():
    content = io.BytesIO(workbook([["First", "Last"], ["Ava", "Miller"]]))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/blank.bin", bytes(limits.MAX_UNPACKED_BYTES))
    assert len(content.getvalue()) < 100_000
    assert "unpacks to more than 20 MB" in refusal(read, content.getvalue())


@pytest.mark.parametrize("kind", OVERSIZED)
def test_a_small_file_that_holds_too_much_is_refused(kind):
    assert re.search("too many|far beyond|5,000 rows|web page", refusal(read, OVERSIZED[kind]()))
