"""Upload, preview, add and export, through the pages."""

import html
import logging
import re
import tempfile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.rosters import services
from classroom.people.rosters.matching import as_listed
from classroom.people.rosters.models import Student
from classroom.people.rosters.names import Listed, Name
from classroom.people.rosters.selectors import enrolled
from tests.classroom.people.rosters.lists import EXPECTED, sample, upload, workbook
from tests.factories.people import EnrollmentFactory, SchoolClassFactory

pytestmark = pytest.mark.django_db


def url(name, room):
    return reverse(f"rosters:{name}", args=[room.pk])


def preview(teacher, room, content, **choices):
    return teacher.post(url("import", room), {"file": upload(content), **choices})


def ticked(page):
    inputs = re.findall(r'<input type="(\w+)" name="child" value="([^"]*)"([^>]*)>', page.text)
    return [
        html.unescape(value)
        for kind, value, rest in inputs
        if kind == "hidden" or rest.endswith(" checked")
    ]


def add(teacher, room, children):
    return teacher.post(url("add-listed", room), {"child": children}, follow=True)


def import_file(teacher, room, content, **choices):
    return add(teacher, room, ticked(preview(teacher, room, content, **choices)))


def roster(room):
    return sorted(map(as_listed, enrolled(room)))


def enroll(room, *children):
    listed = [Listed(Name(first, last), *rest) for first, last, *rest in children]
    return services.add_students(room, listed).new


def test_the_preview_sorts_rows_into_new_known_and_skipped_and_changes_nothing(teacher, room):
    enroll(room, ("Ava", "Miller"))
    page = preview(teacher, room, sample("canvas-gradebook.csv"))
    for text in ["5 new students", "Already in the class (1)", "gets id 000121", "Left out (3)"]:
        assertContains(page, text)
    assertContains(page, "This is the gradebook’s test student.")
    assert roster(room) == [(("Ava", "Miller"), "")]


@pytest.mark.fault(17)
def test_importing_one_student_leaves_the_others_alone(teacher, room):
    import_file(teacher, room, sample("plain.csv"))
    before = list(Student.objects.order_by("pk").values())
    assertContains(import_file(teacher, room, "First,Last\nLinh,Nguyễn"), "Added 1 student.")
    assert list(Student.objects.order_by("pk").values())[:-1] == before
    assert len(roster(room)) == 7


@pytest.mark.fault(17)
@pytest.mark.parametrize("name", EXPECTED)
def test_the_same_file_twice_adds_nobody(teacher, room, name):
    children = ticked(preview(teacher, room, sample(name)))
    add(teacher, room, children)
    assertContains(add(teacher, room, children), "Nobody was added.")
    assertContains(preview(teacher, room, sample(name)), "Nobody new")
    import_file(teacher, room, sample(name))
    assert [child.name for child in roster(room)] == sorted(EXPECTED[name])


def test_the_same_class_from_another_system_adds_nobody(teacher, room):
    for name in ["moodle-grades.csv", "clever-students.csv", "titled.xlsx"]:
        import_file(teacher, room, sample(name))
    assert sorted(child.school_id for child in roster(room)) == [f"00012{n}" for n in range(6)]


def test_a_likely_duplicate_waits_for_the_teachers_tick(teacher, room):
    enroll(room, ("Ava", "M."))
    page = preview(teacher, room, "First,Last\nAva,Miller")
    assertContains(page, "This may be Ava M.")
    assert ticked(page) == []
    assertContains(add(teacher, room, ["Ava\tMiller\t"]), "Added 1 student.")


def test_a_removed_child_is_not_brought_back_or_doubled(teacher, room):
    services.remove_student(*enroll(room, ("Ava", "Miller")))
    assertContains(preview(teacher, room, "Ava Miller"), "Removed earlier")
    import_file(teacher, room, "Ava Miller")
    assert (roster(room), Student.objects.count()) == ([], 1)


def test_an_import_neither_sets_nor_shows_the_id_of_a_child_who_has_left(teacher, room):
    [child] = enroll(room, ("Ava", "Miller"))
    services.remove_student(child)
    EnrollmentFactory(student=child.student)
    import_file(teacher, room, "First,Last,ID\nAva,Miller,120")
    assert Student.objects.get().school_id == ""

    services.set_school_id(child.student, "S-4471")
    page = preview(teacher, room, "Ava M.")

    assertContains(page, "Removed earlier")
    assertNotContains(page, "S-4471")
    assertNotContains(page, "Same child:")


def test_a_column_can_be_corrected(teacher, room):
    content = "Ava,Miller,4,120\nBen,Ortiz,4,121"
    assertContains(preview(teacher, room, content), "Check the columns below.")
    choices = {"first": 0, "last": 1, "full": "", "id": 3, "section": ""}
    import_file(teacher, room, content, **{f"column_{key}": at for key, at in choices.items()})
    assert roster(room) == [(("Ava", "Miller"), "120"), (("Ben", "Ortiz"), "121")]


def test_a_sheet_and_a_section_can_be_chosen(teacher, room):
    second = [["Name", "Section"], ["Ben Ortiz", "A"], ["Cy Reed", "B"]]
    content = workbook([["Name"], ["Ava Miller"]], second)
    assertContains(preview(teacher, room, content), "Which sheet is this class?")
    import_file(teacher, room, content, sheet="Period 2", only_section="B")
    assert roster(room) == [(("Cy", "Reed"), "")]


def test_a_whole_schools_list_starts_unticked(teacher, room):
    page = preview(teacher, room, "\n".join(f"Child{n} Miller" for n in range(61)))
    assertContains(page, "room for 60 more")
    assert ticked(page) == []


def test_an_unreadable_file_is_explained(teacher, room):
    assertContains(preview(teacher, room, b"\xd0\xcf\x11\xe0"), "Save it as XLSX or CSV.")


def test_an_upload_reaches_no_file_log_page_or_query(teacher, room, monkeypatch, caplog, tmp_path):
    # Larger than what Django keeps in memory by itself. No temporary file can be made.
    content = sample("clever-students.csv") + (b" " * 1000 + b"\r\n") * 3000
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with caplog.at_level(logging.INFO), CaptureQueriesContext(connection) as queries:
        page = preview(teacher, room, content)
        add(teacher, room, ticked(page))
    assert len(roster(room)) == 6
    assert "Miller" not in caplog.text
    for private in ["never-store-this", "01/02/2017"]:
        assertNotContains(page, private)
        assert private not in str(queries.captured_queries) + caplog.text


def test_an_upload_needs_the_csrf_token(room):
    client = Client(enforce_csrf_checks=True)
    client.force_login(room.teachers.get())
    assert preview(client, room, "Ava Miller").status_code == 403


@pytest.mark.fault(18)
def test_an_exported_roster_imports_again_unchanged(teacher, room):
    enroll(
        room,
        ("José", "de la Peña, Jr.", "000120"),
        ("Ava", "Miller"),
        ("Ava", "Miller"),
        ("Test", "Student"),
        ("=1+1", ""),
        ('<b>"Linh"</b>', "Nguyễn", "-7"),
    )
    before, content = roster(room), teacher.get(url("export", room)).content
    for each in room, SchoolClassFactory():
        teacher.force_login(each.teachers.get())
        import_file(teacher, each, content)
        assert roster(each) == before


@pytest.mark.fault(20)
def test_a_download_has_a_sound_name_and_a_formula_stays_text(teacher, room):
    services.rename_class(room, 'Sra. Peña 4/5 "B"')
    enroll(room, ("=1+1", "@Miller"))
    response = teacher.get(url("export", room))
    disposition = "attachment; filename*=utf-8''Sra-Pe%C3%B1a-4-5-B-Students.csv"
    assert response["Content-Disposition"] == disposition
    assert response.text.splitlines()[1] == "'=1+1,'@Miller,"


def test_markup_in_a_file_stays_text(teacher, room):
    rows = "First,Last,Section,<i>x\n<b>Ava,Lee,<u>A\nBen,<b>?,B\nCy,Reed,B"
    page = preview(teacher, room, rows)
    assertContains(page, "&lt;b&gt;Ava")
    assert not re.search("<b>[A?]|<i>x|<u>A", page.text)


def test_a_garbled_name_cannot_be_ticked(teacher, room):
    page = preview(teacher, room, "First,Last\nJosé,Peña".encode("mac-roman"))
    assertContains(page, "CSV UTF-8")
    assertNotContains(page, 'name="child"')
