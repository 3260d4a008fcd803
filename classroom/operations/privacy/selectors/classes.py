"""Who teaches a class, and which classes a child is in or may move to."""

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower

from classroom.people.accounts.models import Teacher
from classroom.people.accounts.selectors import all_teachers
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.people.rosters.selectors import classes_taught_by


def teachers_of(school_class: SchoolClass) -> QuerySet[Teacher]:
    return all_teachers().filter(classes=school_class)


def possible_teachers(school_class: SchoolClass) -> QuerySet[Teacher]:
    return all_teachers().exclude(classes=school_class)


def taught_alone_by(teacher: Teacher) -> QuerySet[SchoolClass]:
    colleagues = Teacher.objects.filter(classes=OuterRef("pk")).exclude(pk=teacher.pk)
    return classes_taught_by(teacher).filter(is_simulated=False).exclude(Exists(colleagues))


def destinations(teacher: Teacher, child: Enrollment) -> QuerySet[SchoolClass]:
    """Where this teacher may move the child. Real and simulated children never mix."""
    if child.school_class.is_simulated:
        return SchoolClass.objects.none()
    in_use = classes_taught_by(teacher).filter(is_simulated=False, archived_at=None)
    return in_use.exclude(pk=child.school_class_id)


def classes_of(child: Enrollment) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(enrollments__student=child.student_id).order_by(Lower("name"))


def places_of(student: Student) -> QuerySet[Enrollment]:
    """The child's current enrollments. There is at most one, except in data from 0.1.0."""
    return student.enrollments.filter(removed_at=None).select_related("school_class").order_by("pk")
