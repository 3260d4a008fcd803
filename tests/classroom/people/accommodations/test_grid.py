from html.parser import HTMLParser
from unittest import mock

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.models import Student
from classroom.people.rosters.services import MAX_STUDENTS
from classroom.web.live.hub import Update, hub
from tests.factories.people import EnrollmentFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db

USUAL = {
    "language": "en",
    "timer": "usual",
    "read_aloud": False,
    "fewer_choices": False,
    "large_text": False,
    "no_motion": False,
}
EVERYTHING = dict.fromkeys(USUAL, True) | {"language": "es", "timer": "1.5x"}


class Grid(HTMLParser):
    """The page as one teacher has it open, with what a browser would post from it."""

    def __init__(self, school_class):
        super().__init__()
        self.client = teacher_client(school_class.teachers.get())
        self.url = reverse("accommodations:class", args=[school_class.pk])
        self.values = {}
        self.text = self.client.get(self.url).text
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "select":
            self.select = found["name"]
        elif tag == "option" and "selected" in found:
            self.values[self.select] = found["value"]
        elif tag == "input" and (found["type"] != "checkbox" or "checked" in found):
            self.values[found["name"]] = found.get("value", "on")

    def set(self, child, **settings):
        for name, value in settings.items():
            self.values[f"child-{child.pk}-{name}"] = "on" if value is True else value
        return self

    def save(self):
        posted = {name: value for name, value in self.values.items() if value is not False}
        return self.client.post(self.url, posted, follow=True)


def settings_of(child):
    return Student.objects.values(*USUAL).get(pk=child.student_id)


@pytest.fixture
def children(room):
    return EnrollmentFactory.create_batch(2, school_class=room)


def test_every_setting_is_turned_on_and_off_for_one_child(room, children):
    ava, ben = children
    assert "Saved for 1 child." in Grid(room).set(ava, **EVERYTHING).save().text
    assert (settings_of(ava), settings_of(ben)) == (EVERYTHING, USUAL)
    assert "nothing to change" in Grid(room).save().text
    assert settings_of(ava) == EVERYTHING
    Grid(room).set(ava, **USUAL).save()
    assert settings_of(ava) == USUAL


def test_the_page_credits_the_spanish_and_has_no_place_for_a_reason(room, children):
    page = Grid(room).text
    assert "model-written" in page
    assert "<textarea" not in page
    assert 'type="text"' not in page


def test_two_stale_pages_keep_each_others_changes_even_in_one_row(room, children):
    ava, ben = children
    Grid(room).set(ben, no_motion=True).save()
    mine, theirs = Grid(room), Grid(room)
    mine.set(ava, timer="2x").set(ben, no_motion=False).save()
    theirs.set(ava, large_text=True).set(ben, language="es").save()
    assert settings_of(ava) == USUAL | {"timer": "2x", "large_text": True}
    assert settings_of(ben) == USUAL | {"language": "es"}


def test_only_children_on_the_page_and_still_in_the_class_are_changed(room, children):
    ava, ben = children
    page = Grid(room)
    late = EnrollmentFactory(school_class=room, student__read_aloud=True)
    outsider = EnrollmentFactory()
    room.enrollments.filter(pk=ben.pk).update(removed_at=timezone.now())
    page.set(ava, **EVERYTHING).set(ben, **EVERYTHING).set(outsider, **EVERYTHING).save()
    assert settings_of(late) == USUAL | {"read_aloud": True}
    assert [settings_of(child) for child in (ava, ben, outsider)] == [EVERYTHING, USUAL, USUAL]


@pytest.mark.parametrize("bad", [{"language": "fr"}, {"timer": "3x"}, {"timer": ""}])
def test_a_value_that_is_not_offered_saves_nothing_and_keeps_the_other_edits(room, children, bad):
    ava, ben = children
    reply = Grid(room).set(ava, large_text=True).set(ben, **bad).save()
    assert "Something below needs changing." in reply.text
    assert (settings_of(ava), settings_of(ben)) == (USUAL, USUAL)
    assert {row.child for row in reply.context["rows"] if row["large_text"].value()} == {ava}


def test_only_the_changed_childs_pages_are_told(room, children, django_capture_on_commit_callbacks):
    ava = children[0]
    elsewhere = EnrollmentFactory(student=ava.student)
    page = Grid(room).set(ava, large_text=True)
    with (
        mock.patch.object(hub, "publish") as published,
        django_capture_on_commit_callbacks(execute=True),
    ):
        page.save()
    told = dict(call.args for call in published.call_args_list)
    assert told == {student_channel(each.pk): Update(restart=True) for each in (ava, elsewhere)}


def test_the_largest_class_fits_in_one_post(room):
    children = EnrollmentFactory.create_batch(MAX_STUDENTS, school_class=room)
    page = Grid(room)
    for child in children:
        page.set(child, **EVERYTHING)
    assert f"Saved for {MAX_STUDENTS} children." in page.save().text
