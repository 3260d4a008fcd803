"""Lists as teachers have them. The layouts are model-written, and no school's own."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.headings import Field
from tests.classroom.people.rosters.lists import names, read, saved, workbook

JOSE, AVA = ("José", "Peña"), ("Ava", "Miller")


@pytest.mark.parametrize(
    "text",
    [
        "José Peña",
        "Peña, José",
        '"Peña, José"',
        "\ufeff  José\u00a0 Peña\u200b \r\n\r\n",
        "Jose\u0301 Pen\u0303a",
        "1. José Peña\n2.\n",
        "12) Peña, José",
        "3.José Peña",
        "a. José Peña",
        "• José Peña",
        "> José Peña",
        "o\tJosé Peña",
        "\uf0b7\tJosé Peña",
        "José Peña <jose@school.example>",
        "José Peña jose@school.example",
        "Students:\nJosé Peña",
        "Last, First\nPeña, José",
        "Last Name First Name\nPeña José",
        "Apellido;Nombre\nPeña;José",
        "Nombre del estudiante\nJosé Peña",
        "Name,Surname\nJosé,Peña",
        "Name,First name\nPeña,José",
        "Name,Last name\nJosé Peña,Peña",
        "Name (First),Name (Last)\nJosé,Peña",
        "First Name [Required],Last Name [Required]\nJosé,Peña",
        "Timestamp,What is your first name?,What is your last name?\n1/2/2026,José,Peña",
        "Student Name,Parent First Name,Parent Last Name\nJosé Peña,Marta,Ríos",
        "Nom complet (FULL_NAME),Type (USER_TYPE)\nJosé Peña,LEARNER\nPat Example,CLASS_COACH",
        "| First | Last |\n|---|---|\n| José | Peña |",
    ],
)
def test_every_way_of_writing_a_name_gives_the_same_child(text):
    assert names(read(text)) == [JOSE]


@pytest.mark.parametrize(
    "content",
    [
        "student.lastName,student.firstName,student.studentNumber\nPeña,José,120034",
        "Stu#,Last Name,First Name,Perm ID\n12,Peña,José,120034",
        "Stu Last Name,Stu First Name,Other ID\nPeña,José,120034",
        'LastFirst,Student_Number\n"Peña, José",120034',
        "Nombre,Apellido paterno,Matrícula\nJosé,Peña,120034",
        'First,Last,ID\nJosé,Peña,"120,034"',
        "First;Last;ID\nJosé;Peña;120034,00",
        'First,Last,ID\nJosé,Peña,"=""120034"""',
        "Nombre,Apellido,No. de control\nJosé,Peña,120034",
        "Nombre,Apellido,Número de estudiante\nJosé,Peña,120034",
        "Nombre,Apellido,Nº de expediente\nJosé,Peña,120034",
        "First,Last,Username,User Unique ID\nJosé,Peña,jpena,120034",
        "school_uid,name_first,name_last\n120034,José,Peña",
        "State ID,First,Last,Local ID\n99887766,José,Peña,120034",
        "FName,LName,SID\nJosé,Peña,120034",
        "Student\tGrade\n04 Peña, José #120034\t4",
        "Peña, José (120034)",
        "120034 José Peña",
        "1 Peña, José 120034 04 M 01/02/2017",
        "Last Name   First Name   ID\nPeña        José         120034",
        pytest.param(
            workbook(
                [["Name", None, "Student ID"], ["Last", "First"], ["Peña", "José", 120034.0]],
                merged=["A1:B1", "C1:C2"],
            ),
            id="merged headings",
        ),
    ],
)
def test_the_id_is_found_where_school_systems_put_it(content):
    found = read(content)
    assert (names(found), found.children[0].school_id) == ([JOSE], "120034")


@pytest.mark.parametrize(
    "text",
    [
        'To: José Peña <jose@school.example>; "Miller, Ava" <ava@school.example>',
        "Peña, José <jose@school.example>, Ava Miller <ava@school.example>",
        "José Peña; Ava Miller",
        "Hi Pat,\n\nHere are the kids\nJosé Peña\nAva Miller\n\nThanks,\nSam Reed",
        "Boys\nJosé Peña\nGirls\nAva Miller",
        "Social Studies\n4B\nFall 2026\nJosé Peña\nAva Miller\nPage 1 of 2",
        "Group A\nJosé Peña\nBlue Team\nAva Miller\nCoach Taylor",
        "First,Last\nMs.,Rivera\nJosé,Peña\nMrs. Pat,Reed\nAva,Miller\nSample,Student",
        'Name,ID\n"Rivera, Mr. Sam",901\n"Peña, José",120\n"Miller, Ava",121',
        "Busy Bees\n1. José Peña\n2. Ava Miller",
        "First,Last\nJosé,Peña\nFirst,Last\nAva,Miller\nExported by Pat,on Monday",
        "Last,First\nName,Name\nPeña,José\nMiller,Ava",
        "First,Last,Status\nJosé,Peña,active\nCy,Reed,tobedeleted\nAva,Miller,",
        "First,Last,ID\nJosé,Peña,120\nJosé,Peña,120\nAva,Miller,121",
        'Student,ID,Section\nPoints possibles,,\n"Peña, José",1,A\n"Miller, Ava",2,A',
    ],
)
def test_what_surrounds_the_names_is_not_a_child(text):
    assert names(read(text)) == [JOSE, AVA]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Mary Kate O'Brien", ("Mary Kate", "O'Brien")),
        ("Liam de la Cruz", ("Liam", "de la Cruz")),
        ("Van Nguyễn", ("Van", "Nguyễn")),
        ("Sam Reed Jr.", ("Sam", "Reed Jr.")),
        ("Sam Reed, Jr.", ("Sam", "Reed Jr.")),
        ("Reed, Jr., Sam", ("Sam", "Reed Jr.")),
        ("Reed, Sam III", ("Sam", "Reed III")),
        ("Sam Reed 3rd", ("Sam", "Reed 3rd")),
        ("Reed, Sam V", ("Sam V", "Reed")),
        ("Ina ten Brink", ("Ina", "ten Brink")),
        ("Lia Delos Santos", ("Lia", "Delos Santos")),
        ("Berg, Jan van der", ("Jan", "van der Berg")),
        ("Nguyễn, Anh Van", ("Anh Van", "Nguyễn")),
        ("José Peña García", ("José", "Peña García")),
        ("Peña García, José Luis", ("José Luis", "Peña García")),
        ("José Luis García", ("José Luis", "García")),
        ("María del Carmen Ruiz de la Torre", ("María del Carmen", "Ruiz de la Torre")),
        ("Ava Grace Martínez", ("Ava Grace", "Martínez")),
        ("Pedro Carvajal Saldívar", ("Pedro", "Carvajal Saldívar")),
        ("Daniel Thomas García", ("Daniel Thomas", "García")),
        ("Nombre completo\nLuis Ángel Quispe Mamani", ("Luis Ángel", "Quispe Mamani")),
        ("Prince Ali Adams", ("Prince Ali", "Adams")),
        ("Miller, JD", ("JD", "Miller")),
        ("Robert 'Bobby' O'Neil", ("Robert", "O'Neil")),
        ("Ava Miller, front row", ("Ava", "Miller")),
        ("Miller, Ava, IEP", ("Ava", "Miller")),
        ("Miller (504), Ava", ("Ava", "Miller")),
        ("A.J. Page", ("A.J.", "Page")),
        ("Julia Child", ("Julia", "Child")),
        ("Missy Drake", ("Missy", "Drake")),
        ("Drew Sramek", ("Drew", "Sramek")),
        ("Stu", ("Stu", "")),
        ("Student 7", ("Student", "7")),
        ("=1+1", ("=1+1", "")),
    ],
)
def test_where_the_last_name_starts(text, name):
    assert names(read(text)) == [name]


def test_a_lone_line_of_whole_names_is_a_list():
    assert names(read("José Peña, Ava Miller, and Cy Reed")) == [JOSE, AVA, ("Cy", "Reed")]


def test_a_remark_never_becomes_part_of_a_name():
    found = read("José Peña (IEP)\nMiller, Ava - peanut allergy")
    assert names(found) == [JOSE, AVA]
    assert "Remarks" in found.notes[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ava, Ben, Cy", "one name on each line"),
        ("Ava Miller; Ben Ortiz", "one name on each line"),
        ("Ava Miller\tBen Ortiz", "another column"),
        ("Room 12 roster", "title"),
        ("000120", "no name"),
        ("ava@school.example", "email"),
        ("Jos? Pe?a", "garbled"),
        ("JosÃ© Peña", "garbled"),
        ("A" * 41, "at most 40"),
    ],
)
def test_a_skipped_row_has_its_number_and_cause(line, cause):
    found = read(f"José Peña\nAva Miller\n\n{line}")
    [entry] = found.skipped
    assert (len(found.children), entry.row) == (2, 4)
    assert cause in str(entry.reason)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("José,Peña\nAva,Miller", "which column has the first names"),
        ("Item,Price\nApples,3\nPears,4", "which column has the names"),
        ("Username\njpena\namiller", "which column has the names"),
        ("Email\njose@school.example\nava@school.example", "which column has the names"),
        ("Last name,Grade\nPeña,4", "none for first names"),
        ("First,Last,First,Last\nJosé,Peña,Marta,Ríos", "More than one column"),
        ("Student name,,ID\nPeña,José,120", "go on in the column after"),
        ("Student name,ID,Notes\nPeña, José,120", "go on in the column after"),
        ("Student name,First name,Last name\nJosé Peña,Marta,Ríos", "do not agree"),
        ("First,Last\nJosé,Peña\nLast,First\nMiller,Ava", "Row 3 has other headings"),
        ("José Peña, Ava Miller", "one child or two"),
    ],
)
def test_unclear_columns_are_a_question(text, cause):
    assert cause in read(text).layout.question


def test_choosing_the_columns_settles_the_question():
    assert names(read("José,Peña", columns={Field.FIRST: 0, Field.LAST: 1})) == [JOSE]


def test_an_empty_cell_between_gaps_does_not_shift_a_grade_into_the_id():
    found = read("Last   First   Middle   ID   Grade\nPeña   José            120   4")
    assert not found.children
    assert "line up" in str(found.skipped[0].reason)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("sourcedId,givenName,familyName\nu1,José,Peña", "adults cannot be told"),
        ("First,Last,ID\nJosé,Peña,1.23E+11", "rounded"),
    ],
)
def test_what_a_file_lacks_is_noted(text, note):
    found = read(text)
    assert found.children == [(JOSE, "")]
    assert note in found.notes[0]


def test_a_workbook_keeps_an_ids_shown_zeros_and_hides_its_hidden_sheets():
    book = Workbook()
    book.active.append(["First", "Last", "ID"])
    book.active.append([*JOSE, 120])
    book.active["C2"].number_format = "000000"
    book.copy_worksheet(book.active).sheet_state = "hidden"
    found = read(saved(book))
    assert (found.children, found.sheets) == ([(JOSE, "000120")], ["Sheet"])


def test_a_blank_template_sheet_is_passed_over():
    found = read(workbook([["First", "Last"]], [["First", "Last"], JOSE]))
    assert (names(found), found.likely_sheets) == ([JOSE], ["Period 2"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b",,\r\n,,\r\n", "empty"),
        (b'First,Last\n"Ava,Miller\nBen,Ortiz\n', "Row 2 has a quotation mark"),
        (b"%PDF-1.7\n", "pasting"),
        (b"<html><table>", "pasting"),
        (b'<meta charset="utf-8">\n<table><tr><td>Pe\xf1a, Ana</td></tr>', "web page"),
        (b"Room 4\n<table><tr><td>Ava</td><td>Miller</td></tr></table>", "web page"),
        ("First,Last\nAva,Miller".encode("utf-16-le"), "save it as CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a copy without one"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_a_file_that_is_no_list_is_refused_with_its_cause(content, cause):
    with pytest.raises(ReadError) as caught:
        read(content)
    assert cause in caught.value.message


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("roster/users.csv", "Unpack it"),
        ("word/document.xml", "Word document"),
        ("content.xml", "OpenDocument"),
        ("Index/Document.iwa", "Numbers"),
        ("photo.png", "not an Excel workbook"),
    ],
)
def test_an_archive_that_is_no_workbook_is_called_what_it_is(part, cause):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(part, "")
    with pytest.raises(ReadError) as caught:
        read(content.getvalue())
    assert cause in caught.value.message


def as_windows_reads(text):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())


@pytest.mark.parametrize("case", [str, str.upper])
def test_accents_that_excel_garbled_on_opening_are_refused(case):
    lines = case("José,Peña\nZoë,García\nLinh,Nguyễn\nÁngel,O’Brien\nLúcia,López\nJoão,Lê")
    children = [tuple(line.split(",")) for line in lines.splitlines()]
    garbled = read("First,Last\n" + as_windows_reads(lines))
    assert [entry.is_garbled for entry in garbled.entries] == [True] * len(children)
    assert names(read("First,Last\n" + lines)) == children


def test_two_last_names_in_two_columns_are_both_kept():
    text = "Apellido paterno,Apellido materno,Nombre(s)\nPeña,García,José\nMiller,-,Ava"
    assert names(read(text)) == [("José", "Peña García"), AVA]
    assert names(read(text, columns={Field.LAST: 1, Field.FIRST: 2}))[0] == ("José", "García")


def test_one_id_for_two_children_is_noted():
    found = read("First,Last,ID\nJosé,Peña,120\nAva,Miller,120")
    assert names(found) == [JOSE, AVA]
    assert found.notes == ["Rows 2 and 3 have the same id. Check the ids."]


@pytest.mark.parametrize(
    "text",
    [
        "Legal First Name,Preferred First Name,Last Name\nJoseph,José,Peña\nAva,,Miller",
        "First,Last,Nickname\nJoseph,Peña,José (IEP)\nAva,Miller,N/A",
        'Student,Preferred Name\n"Peña, Joseph",José Peña\n"Miller, Ava",same',
        "Nombre,Apellido,Nombre preferido,Apellido preferido\nJ,Ríos,José,Peña\nAva,Miller,-,",
        "Preferred name,Last name\nJosé,Peña\nAva,Miller",
    ],
)
def test_a_preferred_name_is_used_where_there_is_one(text):
    assert names(read(text)) == [JOSE, AVA]


@pytest.mark.parametrize(
    "text",
    [
        "First,Last,Suffix\nSam,Reed,Jr.",
        "First,Last\nSam Jr.,Reed",
        "First,Last,Suffix\nSam,Reed Jr.,Jr",
    ],
)
def test_a_suffix_follows_the_last_name_once(text):
    assert names(read(text)) == [("Sam", "Reed Jr.")]


def test_numbers_that_count_the_rows_are_not_ids():
    assert read("Student #,First,Last\n1,José,Peña\n2,Ava,Miller").children == [
        (JOSE, ""),
        (AVA, ""),
    ]


@pytest.mark.parametrize(
    "heading", ["Preferred Name (if different)", "Alias", "Common Name", "AKA"]
)
def test_more_headings_for_a_preferred_name_and_an_id(heading):
    found = read(f"Student Key,First Name,Last Name,{heading}\n007,Magnolia,Lee,Nola\n008,Bo,Ray,")
    children = [(*child.name, child.school_id) for child in found.children]
    assert children == [("Nola", "Lee", "007"), ("Bo", "Ray", "008")]
