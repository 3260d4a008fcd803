"""Each sample as it is, and as a teacher's programs would save it again."""

import csv

import pytest

from tests.classroom.people.rosters.lists import (
    EXPECTED,
    as_text,
    names,
    read,
    rows_of,
    sample,
    workbook,
)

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
    "windows": lambda rows: as_text(rows, delimiter=";").encode("cp1252"),
    "old line ends": lambda rows: as_text(rows, lineterminator="\r"),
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
    ["utf-8", "utf-8-sig", "utf-16", "utf-32"],
)
def test_names_survive_every_unicode_encoding(encoding):
    children = [("José", "O'Brien"), ("Linh", "Nguyễn")]
    assert names(read(as_text([("First", "Last"), *children]).encode(encoding))) == children


@pytest.mark.fault(19)
@pytest.mark.parametrize("encoding", ["cp1252", "latin-1"])
def test_names_survive_older_encodings_and_a_lost_letter_is_reported(encoding):
    text = "First,Last\r\nJosé,O'Brien\r\nLinh,Nguyễn\r\n"
    found = read(text.encode(encoding, "replace"))
    assert names(found) == [("José", "O'Brien")]
    assert "A letter was lost" in str(found.skipped[0].reason)


@pytest.mark.fault(19)
@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "cp437"])
@pytest.mark.parametrize(
    "name",
    [
        "José",
        "Peña",
        "García",
        "Díaz",
        "Tomás",
        "Raúl",
        "López",
        "Pérez",
        "Zoë",
        "Müller",
        "Ramón",
        "JOSÉ",
        "Chloé",
    ],
)
def test_a_name_from_a_mac_or_dos_is_refused_with_the_way_to_save_it(encoding, name):
    found = read(f"First,Last\r\n{name},Reed\r\nAva,Miller\r\n".encode(encoding))
    [entry] = found.skipped
    assert (names(found), entry.is_garbled) == ([("Ava", "Miller")], True)
    assert "CSV UTF-8" in str(entry.reason)


def test_windows_punctuation_is_not_taken_for_garble():
    children = [("Sean", "O’Brien"), ("Ja’niyah", "Šimek"), ("Élodie", "Lebœuf")]
    assert names(read(as_text([("First", "Last"), *children]).encode("cp1252"))) == children


@pytest.mark.parametrize("name", ["old.xls", "open.ods"])
def test_an_xls_or_ods_workbook_gives_its_visible_students(name):
    found = read(sample(name))
    assert found.children == [(("José", "Peña"), "000120"), (("Ava", "Miller"), "121")]
    assert (found.sheets, [entry.row for entry in found.entries]) == (["Room 12"], [3, 4])
