"""Random imports, moves, merges and removals through the pages, with forms sent twice or late.

Each child has a last name of their own, by which the test knows whose a record is.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classroom.learning.models import Observation
from classroom.lessons.models import Session
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from tests.factories.learning import ObservationFactory
from tests.factories.people import SchoolClassFactory, TeacherFactory
from tests.support.clients import teacher_client
from tests.support.forms import Form, form_on, forms_in

CHILDREN = {
    "Miller": ("Ava", "501"),
    "Adams": ("Ben", "502"),
    "Garcia": ("Sofia", "503"),
    "Okafor": ("Ava", "504"),
}
NICKNAMES = ("Buddy", "Junior", "Sunny")
STEPS = 45


@dataclass
class Filled:
    """A form that the teacher has filled in, and what it should do if it is sent at once."""

    form: Form
    children: set
    """Whom it names. It may never touch anyone else."""
    outcome: object
    takes_off: bool = False
    adds_a_record: bool = False


class School:
    def __init__(self, seed):
        self.random = Random(seed)
        teacher = TeacherFactory()
        self.client = teacher_client(teacher)
        self.classes = SchoolClassFactory.create_batch(3, teacher=teacher)
        self.sessions = {
            each.pk: Session.objects.create(school_class=each) for each in self.classes
        }
        self.unsent, self.sent = [], []
        self.history = defaultdict(set)
        self.seen = Counter()

    def step(self):
        roll = self.random.random()
        if roll < 0.15 and self.sent:
            self.repeat(self.random.choice(self.sent))
        elif roll < 0.35 and self.unsent:
            self.send(self.unsent.pop(self.random.randrange(len(self.unsent))))
            self.seen["late"] += 1
        else:
            kinds = (self.import_list, self.type_nickname, self.move, self.merge, self.remove)
            fill = self.random.choices([*kinds, self.put_back], (3, 2, 5, 4, 2, 3))[0]
            if filled := fill():
                self.seen[fill.__name__] += 1
                self.send_now_or_later(filled)

    def send_now_or_later(self, filled):
        if self.random.random() < 0.3:
            self.unsent.append(filled)
            return
        self.send(filled)
        assert filled.outcome(), filled.form
        if self.random.random() < 0.3 and self.sent:
            self.repeat(self.sent[-1])

    def send(self, filled):
        before = records()
        reply = filled.form.send(self.client)
        assert reply.status_code in {302, 404}
        after = records()
        for child in CHILDREN:
            if child not in filled.children:
                assert after[child] == before[child], "A form touched a child whom it did not name."
            elif not filled.takes_off:
                assert is_listed(after[child]) >= is_listed(before[child]), "A child was lost."
            grew = len(after[child]) - max(len(before[child]), 1)
            assert grew <= filled.adds_a_record, "A child was doubled."
        if after != before:
            self.sent.append((filled.form, reply.url))
        self.check()

    def repeat(self, sent):
        form, first_landing = sent
        before = records()
        assert form.send(self.client).get("Location") == first_landing
        assert records() == before, "A repeat changed something."
        self.seen["twice"] += 1

    def check(self):
        listed = Enrollment.objects.filter(removed_at=None)
        assert is_distinct(listed.values_list("student")), "A child is in two classes."
        with_ids = listed.exclude(student__school_id="")
        assert is_distinct(with_ids.values_list("school_class", "student__school_id"))
        assert not Student.objects.filter(enrollments=None).exists()
        stored = defaultdict(set)
        for pk, child in Observation.objects.values_list("pk", "student__last_name"):
            stored[child].add(pk)
        assert stored == self.history, "A child's history did not follow them."
        for student in Student.objects.filter(observations=None):
            self.history[student.last_name].add(ObservationFactory(student=student).pk)

    def pick(self, **lookups):
        found = list(Enrollment.objects.filter(**lookups).select_related("student").order_by("pk"))
        return self.random.choice(found) if found else None

    def import_list(self):
        room = self.random.choice(self.classes)
        names = self.random.sample(sorted(CHILDREN), 2)
        rows = [f"{CHILDREN[last][1]},{last},{CHILDREN[last][0]}" for last in names]
        text = "\n".join(["Student ID,Last Name,First Name", *rows])
        upload = SimpleUploadedFile("class.csv", text.encode())
        preview = self.client.post(reverse("rosters:import", args=[room.pk]), {"file": upload})
        action = reverse("rosters:add-listed", args=[room.pk])
        (form,) = (each for each in forms_in(preview) if each.action == action)
        form.fields["child"] = rows_as_the_same_children(preview)
        known = SchoolClass.objects.get(pk=room.pk).enrollments.values_list("student__last_name")
        return Filled(
            form, set(names), lambda: {last for (last,) in known} >= set(names), adds_a_record=True
        )

    def type_nickname(self):
        """The usual way for a child to get a second record."""
        if not (child := self.pick(removed_at=None)):
            return None
        first, last = self.random.choice(NICKNAMES), child.student.last_name
        form = form_on(self.client, reverse("rosters:students", args=[child.school_class_id]))
        if Student.objects.filter(first_name=first, last_name=last).exists():
            return None
        form.fields["names"] = f"{first} {last}"
        added = Student.objects.filter(first_name=first, last_name=last)
        return Filled(form, {last}, added.exists, adds_a_record=True)

    def move(self):
        if not (child := self.pick(removed_at=None)):
            return None
        form = form_on(self.client, url("privacy:child", child), url("privacy:move-child", child))
        destination = form.fields["destination"] = self.random.choice(form.choices["destination"])
        last = child.student.last_name

        def has_arrived():
            there = Enrollment.objects.filter(removed_at=None, school_class=destination)
            answers = Observation.objects.filter(student__enrollments__in=there)
            return set(answers.values_list("pk", flat=True)) >= own

        own = set(child.student.observations.values_list("pk", flat=True))
        return Filled(form, {last}, has_arrived)

    def merge(self):
        """Either record may have been removed, or have moved on."""
        rows = list(Enrollment.objects.select_related("student").order_by("pk"))
        pairs = [(a, b) for a in rows for b in rows if a != b and is_same_child_and_class(a, b)]
        if not pairs:
            return None
        kept, duplicate = self.random.choice(pairs)
        form = form_on(self.client, url("privacy:child", kept), url("privacy:merge-child", kept))
        form.fields["duplicate"] = duplicate.pk
        both = [kept.student_id, duplicate.student_id]
        places = Enrollment.objects.filter(student__in=both, removed_at=None)
        are_apart = len(set(places.values_list("school_class"))) > 1
        left = Student.objects.filter(pk__in=both)
        return Filled(form, {kept.student.last_name}, lambda: left.count() == 1 + are_apart)

    def remove(self):
        if not (child := self.pick(removed_at=None)):
            return None
        page = reverse("rosters:students", args=[child.school_class_id])
        form = form_on(self.client, page, url("rosters:remove-student", child))
        gone = Enrollment.objects.filter(pk=child.pk).exclude(removed_at=None)
        return Filled(form, {child.student.last_name}, gone.exists, takes_off=True)

    def put_back(self):
        """From Students or from the console, and perhaps from a page drawn before they moved."""
        if not (child := self.pick(removed_at__isnull=False)):
            return None
        form = form_on(self.client, reverse("rosters:students", args=[child.school_class_id]))
        session = self.sessions[child.school_class_id]
        readmit = reverse("console:readmit-child", args=[session.pk, child.pk])
        form.action = self.random.choice([url("rosters:restore-student", child), readmit])
        last = child.student.last_name
        return Filled(form, {last}, lambda: is_listed(records()[last]))


def rows_as_the_same_children(preview):
    """The ticked and known rows, and "Same child" for each row that the preview asks about."""
    page = BeautifulSoup(preview.content, "html.parser")
    rows = page.select("input[name=child][checked], input[name=child][type=hidden]")
    answers = [menu.select_one("[data-joins]") for menu in page.select("select[name=child]")]
    return [each["value"] for each in (*rows, *answers)]


def url(route, child):
    return reverse(route, args=[child.school_class_id, child.pk])


def is_same_child_and_class(one, other):
    same_child = one.student.last_name == other.student.last_name
    return same_child and one.school_class_id == other.school_class_id


def is_distinct(rows):
    return len(rows) == len(set(rows))


def records():
    """For each child, each of their records, with the classes whose lists it is on."""
    found = defaultdict(dict)
    rows = Enrollment.objects.values_list(
        "student__last_name", "student", "school_class", "removed_at"
    )
    for child, student, school_class, removed_at in rows:
        found[child].setdefault(student, set()).update([] if removed_at else [school_class])
    return {child: found[child] for child in CHILDREN}


def is_listed(own_records):
    return any(own_records.values())


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_no_child_is_lost_doubled_or_in_two_classes(seed):
    school = School(seed)
    for _ in range(STEPS):
        school.step()
    assert school.seen.keys() >= {"import_list", "move", "late", "twice"}
