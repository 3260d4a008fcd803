import factory
from factory.django import DjangoModelFactory, Password

from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.people.rosters.names import display_names


class TeacherFactory(DjangoModelFactory):
    """Has no usable password unless given one: hashing is slow."""

    class Meta:
        model = Teacher

    username = factory.Sequence(lambda n: f"teacher{n}")
    name = "Ms. Rivera"
    password = Password(None)


class SchoolClassFactory(DjangoModelFactory):
    class Meta:
        model = SchoolClass
        skip_postgeneration_save = True

    name = factory.Sequence(lambda n: f"Room {n}")

    @factory.post_generation
    def teacher(self, create, teacher):
        if create:
            self.teachers.add(teacher or TeacherFactory())


class StudentFactory(DjangoModelFactory):
    class Meta:
        model = Student

    first_name = factory.Sequence(lambda n: f"Child{n}")
    last_name = "Miller"


class EnrollmentFactory(DjangoModelFactory):
    class Meta:
        model = Enrollment

    student = factory.SubFactory(StudentFactory)
    school_class = factory.SubFactory(SchoolClassFactory)
    display_name = factory.LazyAttribute(lambda row: display_names([row.student.full_name])[0])
