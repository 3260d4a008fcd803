"""Each sample as it is, and as a teacher's programs would save it again."""

import csv

import pytest

from tests.classroom.rosters.lists import EXPECTED, as_text, names, read, rows_of, sample, workbook

TABLES = sorted(EXPECTED.keys() - {"pasted.txt"})


def numbers_for_digits(rows):
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


RESAVINGS = {
    "semicolons": lambda rows: as_text(rows, delimiter=";"),
    "tabs": lambda rows: as_text(rows, delimiter="\t"),
    "pipes": lambda rows: as_text(rows, delimiter="|"),
    "sep line": lambda rows: "sep=;\r\n" + as_text(rows, delimiter=";"),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL),
    "padded cells": lambda rows: as_text([f" {cell}\u00a0" for cell in row] for row in rows),
    "byte order mark": lambda rows: as_text(rows).encode("utf-8-sig"),
    "unicode text": lambda rows: as_text(rows, delimiter="\t").encode("utf-16"),
    "utf-16 unmarked": lambda rows: as_text(rows).encode("utf-16-be"),
    "windows": lambda rows: as_text(rows, delimiter=";").encode("cp1252"),
    "macintosh": lambda rows: as_text(rows, lineterminator="\r").encode("mac-roman"),
    "ms-dos": lambda rows: as_text(rows).encode("cp850"),
    "titles": lambda rows: as_text([["Maple Elementary"], ["Teacher", "Pat Example"], [], *rows]),
    "footer": lambda rows: as_text([*rows, [], ["Total: 6"], ["Printed 9/4/2026", "Page 1"]]),
    "empty rows": lambda rows: as_text(each for row in rows for each in ([], ["", ""], row)),
    "empty columns": lambda rows: as_text(["", *row, "", ""] for row in rows),
    "workbook": lambda rows: workbook(numbers_for_digits(rows)),
    "merged title": lambda rows: workbook([["Room 12"], *rows], merged=["A1:C1"]),
    "second sheet": lambda rows: workbook([["Read me first"]], [], rows),
    "lines in one column": lambda rows: workbook([[line] for line in as_text(rows).splitlines()]),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_students(name):
    assert names(read(sample(name))) == EXPECTED[name]


@pytest.mark.parametrize("resaving", RESAVINGS)
def test_a_sample_saved_again_gives_the_same_students_and_ids(resaving):
    for name in TABLES:
        found = read(RESAVINGS[resaving](rows_of(name)))
        assert names(found) == EXPECTED[name], name
        ids = [child.school_id.lstrip("0") for child in found.children]
        assert ids == [child.school_id.lstrip("0") for child in read(sample(name)).children], name


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_letter_case_changes_nothing_else(recase):
    for name in TABLES:
        found = read(recase(as_text(rows_of(name))))
        assert names(found) == [tuple(map(recase, child)) for child in EXPECTED[name]], name


@pytest.mark.parametrize("name", [name for name in TABLES if name.endswith(".csv")])
def test_the_id_is_the_schools_own_with_its_zeros(name):
    has_none = name.startswith(("google", "moodle"))
    assert read(sample(name)).children[0].school_id == ("" if has_none else "000120")


@pytest.mark.fault(19)
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
)
def test_names_survive_every_unicode_encoding(encoding):
    children = [("José", "O'Brien"), ("Linh", "Nguyễn")]
    assert names(read(as_text([("First", "Last"), *children]).encode(encoding))) == children


@pytest.mark.fault(19)
@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "mac-roman", "cp850", "cp437"])
def test_names_survive_older_encodings_and_a_lost_letter_is_reported(encoding):
    text = "First,Last\r\nJosé,O'Brien\r\nLinh,Nguyễn\r\n"
    found = read(text.encode(encoding, "replace"))
    assert names(found) == [("José", "O'Brien")]
    assert "A letter was lost" in str(found.skipped[0].reason)


@pytest.mark.fault(19)
def test_vietnamese_windows_spells_a_tone_as_a_second_character():
    content = "First,Last\r\nJosé,O'Brien\r\nLinh,Nguyê\u0303n\r\n".encode("cp1258")
    assert names(read(content)) == [("José", "O'Brien"), ("Linh", "Nguyễn")]
