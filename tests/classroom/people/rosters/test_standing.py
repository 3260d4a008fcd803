"""Leavers and adults. The layouts and words are model-written."""

import pytest
import time_machine

from tests.classroom.people.rosters.lists import names, read

AVA, BEN = ("Ava", "Miller"), ("Ben", "Ortiz")


def read_column(heading, stays, goes):
    rows = [f"Ava,Miller,{stays}", f"Cy,Reed,{goes}", f"Ben,Ortiz,{stays}"]
    return read("\n".join([f"First,Last,{heading}", *rows]))


@pytest.mark.parametrize(
    ("heading", "stays", "goes"),
    [
        ("enrollment_status", "Active", "Withdrawal-12"),
        ("Status", "", "Not Attending"),
        ("Student Status", "Transferred In", "TransferredOut"),
        ("Status", "Currently Enrolled", "No longer enrolled"),
        ("Status", "Active", "Code 17"),
        ("Status", "A", "I"),
        ("Enroll_Status", "0", "2"),
        ("Enroll_Status", "0", "-1"),
        ("Active?", "1", "0"),
        ("Enrolled", "Y", "N"),
        ("Inactive", "FALSE", "TRUE"),
        ("Withdrawn", "", "x"),
        ("Exit Date", "", "9/12/2026"),
        ("ExitDate", "2027-06-10", "2026-09-12"),
        ("ExitDate", "6/10/2026", "2/20/2026"),
        ("Notes", "moved seats", "Withdrew 9/12"),
        ("Estatus", "Inscrita", "Baja temporal"),
        ("Situación", "", "Trasladado"),
        ("Fecha de baja", "", "25/09/2026"),
        ("role_name", "Student", "Parent"),
        ("Role", "Student", "Student Teacher"),
        ("Role", "StudentEnrollment", "TaEnrollment"),
        ("Role", "Line leader", "Aide"),
        ("Type", "", "Guardian"),
        ("Is Staff", "no", "yes"),
        ("Perfil", "Alumna", "Docente"),
    ],
)
def test_a_column_says_who_is_left_out(heading, stays, goes):
    with time_machine.travel("2026-10-20"):
        found = read_column(heading, stays, goes)
    assert (names(found), [entry.row for entry in found.skipped]) == ([AVA, BEN], [3])


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("Estado", "Jalisco", "Baja California"),
        ("Status", "Submitted", "Missing"),
        ("Lunch Status", "Active", "Inactive"),
        ("Teacher", "Reed", "Holm"),
        ("Exit Date", "1/1/1900", "6/10/2099"),
    ],
)
def test_other_columns_leave_nobody_out(heading, one, other):
    assert len(names(read_column(heading, one, other))) == 3


def test_numbers_that_could_mean_either_are_pointed_out():
    found = read_column("Status", "1", "0")
    assert len(names(found)) == 3
    assert "Untick any who left" in found.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Ava Miller\nCy Reed (withdrawn)\nPat Holm - teacher\nBen Ortiz",
        "Teachers\nPat Holm\nStudents\nAva Miller\nBen Ortiz\nWithdrawn:\nCy Reed",
    ],
)
def test_a_remark_or_a_label_says_who_is_left_out(text):
    assert names(read(text)) == [AVA, BEN]
