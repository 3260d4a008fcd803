"""What was deleted for good stays gone after a restore."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from django.utils import timezone

from classroom.operations.backups.archive import write_backup
from classroom.operations.backups.erasing_again import erase_again
from classroom.operations.backups.restoring import restore
from classroom.operations.backups.stores import SQLiteStore, current_store
from classroom.operations.privacy import erasures
from classroom.operations.privacy.services.children import erase_child
from classroom.operations.privacy.services.classes import delete_class
from classroom.operations.privacy.services.merging import merge_children
from classroom.operations.privacy.services.replaying import replay
from classroom.operations.privacy.services.teaching import remove_teacher
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import SchoolClass, Student
from tests.classroom.operations.backups.conftest import run
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory, SchoolClassFactory, TeacherFactory

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.STATESIDE_DATA_DIR = tmp_path


@pytest.fixture
def undone(django_capture_on_commit_callbacks):
    """What happens inside is committed, as far as the list knows, then lost, as in a restore."""

    @contextmanager
    def after_the_backup():
        with transaction.atomic():
            with django_capture_on_commit_callbacks(execute=True):
                yield
            transaction.set_rollback(True)

    return after_the_backup


def replay_the_list():
    replay(erasures.read(erasures.list_path()))


def again(row):
    return type(row).objects.get(pk=row.pk)


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_restore_leaves_them_out_of_every_file(tmp_path):
    lesson = start_lesson(2)
    lesson.post()
    erased, staying = (child.student for child in lesson.children)
    Student.objects.filter(pk=erased.pk).update(first_name="Zephyrine")
    head = TeacherFactory(is_administrator=True)
    leaver = lesson.school_class.teachers.get()
    old = EnrollmentFactory(student__first_name="Xiomara", school_class__teacher=head).school_class
    write_backup(current_store(), backup := tmp_path / "backup.zip")
    erase_child(erased)
    delete_class(old)
    remove_teacher(head, leaver, head)

    restore(backup, SQLiteStore(path := tmp_path / "restored.sqlite3"), print, erase_again)

    assert run(path, "SELECT id FROM rosters_student") == [(staying.pk,)]
    assert run(path, "SELECT id FROM accounts_teacher") == [(head.pk,)]
    teaching = run(path, "SELECT schoolclass_id, teacher_id FROM rosters_schoolclass_teachers")
    assert teaching == [(lesson.school_class.pk, head.pk)]
    kept = path.read_bytes() + erasures.list_path().read_bytes()
    assert not any(name in kept for name in (b"Zephyrine", b"Xiomara", leaver.username.encode()))


def test_whoever_has_an_old_id_is_spared(undone, django_capture_on_commit_callbacks):
    head, room = TeacherFactory(is_administrator=True), SchoolClassFactory()
    with undone():
        child = EnrollmentFactory(school_class=room, joined_at=timezone.now(), student__id=70)
        erase_child(child.student)
        delete_class(SchoolClassFactory(id=70, teacher=head))
        remove_teacher(head, TeacherFactory(id=70, username="kim"), head)
        remove_teacher(head, TeacherFactory(id=71, username="lee"), head)
    with django_capture_on_commit_callbacks(execute=True):
        EnrollmentFactory(school_class=room, joined_at=timezone.now(), student__id=70)
        SchoolClassFactory(id=70, teacher=head)
        TeacherFactory(id=70, username="ortiz")
        TeacherFactory(id=71, username="lee")

    replay_the_list()

    assert Student.objects.filter(pk=70).exists()
    assert SchoolClass.objects.filter(pk=70).exists()
    assert Teacher.objects.filter(pk__in=[70, 71]).count() == 2


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_merged_record_goes_only_if_the_child_was_erased(undone, is_erased):
    duplicate = EnrollmentFactory(joined_at=timezone.now())
    kept = EnrollmentFactory(school_class=duplicate.school_class, joined_at=timezone.now())
    with undone():
        merge_children(again(kept), again(duplicate))
        if is_erased:
            erase_child(again(kept.student))

    replay_the_list()

    assert Student.objects.count() == (0 if is_erased else 2)


def test_a_deletion_that_was_rolled_back_is_not_listed(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        erase_child(EnrollmentFactory().student)
        transaction.set_rollback(True)

    assert erasures.read(erasures.list_path()) == []


def test_a_line_cut_short_hides_no_other(undone):
    child = EnrollmentFactory()
    erasures.list_path().write_bytes(b'{"kind": "chi\xff')
    with undone():
        erase_child(again(child.student))

    replay_the_list()

    assert not Student.objects.exists()


@pytest.mark.parametrize("has_colleague", [True, False])
def test_a_backup_from_before_the_heir_came(undone, has_colleague):
    leaver = TeacherFactory(is_administrator=True, password="prairie dog town")
    room = SchoolClassFactory(teacher=leaver)
    colleague = TeacherFactory() if has_colleague else None
    with undone():
        heir = TeacherFactory(is_administrator=True)
        remove_teacher(heir, again(leaver), heir)

    replay_the_list()

    teacher = Teacher.objects.get()
    assert (teacher, teacher.is_administrator) == (colleague or leaver, True)
    assert list(room.teachers.all()) == [teacher]
    assert not teacher.check_password("prairie dog town")
