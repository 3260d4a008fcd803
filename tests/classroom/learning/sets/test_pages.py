import pytest
from django import forms
from django.template import Context, Template
from django.urls import reverse

from classroom.learning.sets.models import OwnSet
from classroom.learning.sets.picker import StatesField, offer_sets
from classroom.learning.sets.selectors import as_named, built_in_set, study_of
from classroom.learning.sets.services import create_set, start_studying
from tests.factories.people import TeacherFactory
from tests.support.clients import teacher_client


@pytest.fixture
def client(teacher):
    return teacher_client(teacher)


@pytest.fixture
def url(school_class):
    return lambda name, *more: reverse(f"sets:{name}", args=[school_class.pk, *more])


def test_the_panel_asks_until_a_set_is_chosen(client, url, school_class):
    panel = Template("{% load sets %}{% now_studying school_class %}")
    context = Context({"school_class": school_class, "csrf_token": "token"})
    assert "Which states is this class studying?" in panel.render(context)
    client.post(url("choose"), {"set": "midwest"})
    assert "<h2>Midwest</h2>" in panel.render(context)


def test_copy_a_region_change_it_and_study_it(client, url, school_class):
    form = client.get(url("new"), {"copy": "southwest"}).context["form"]
    assert form.initial == {"name": "Our Southwest", "states": ("AZ", "NM", "OK", "TX")}
    client.post(url("new"), {"name": "<b>Ours</b>", "states": ["NV", "AZ"], "study": ""})
    assert study_of(school_class).states == ("AZ", "NV")
    assert "&lt;b&gt;Ours" in client.get(url("choose")).text


@pytest.mark.parametrize(
    ("posted", "message"),
    [
        ({"name": "New"}, "Pick at least one state."),
        ({"name": "New", "states": ["PR"]}, "is not the postal code of a state."),
        ({"name": " lakes ", "states": ["OH"]}, "You already have a set with that name."),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(client, url, teacher, posted, message):
    create_set(teacher, "Lakes", ["MI"])
    assert message in client.post(url("new"), posted).text
    assert OwnSet.objects.count() == 1


def test_rename_and_delete(client, url, teacher, school_class):
    own = create_set(teacher, "Lakes", ["MI"])
    start_studying(school_class, as_named(own))
    client.post(url("edit", own.pk), {"name": "Mitten", "states": ["MI"]})
    client.post(url("delete", own.pk))
    assert not OwnSet.objects.exists()
    assert (study_of(school_class).name, study_of(school_class).states) == ("Mitten", ("MI",))


def test_a_co_teacher_can_copy_only_what_the_class_studied(client, url, school_class):
    colleague = TeacherFactory()
    school_class.teachers.add(colleague)
    shared, private = (create_set(colleague, name, ["MI"]) for name in ("Lakes", "Private"))
    start_studying(school_class, as_named(shared))

    page = client.get(url("choose")).text
    assert f"?copy=own-{shared.pk}" in page
    assert "Private" not in page
    assert client.get(url("edit", shared.pk)).status_code == 404
    assert client.post(url("delete", shared.pk)).status_code == 404
    reply = client.post(url("choose"), {"set": f"own-{private.pk}"}, follow=True)
    assert "That set is no longer here." in reply.text
    assert study_of(school_class).name == "Lakes"


class PickerForm(forms.Form):
    states = StatesField()


def test_the_picker_starts_on_the_classs_set_unless_told_otherwise(teacher, school_class):
    def field(**kwargs):
        form = PickerForm(**kwargs)
        offer_sets(form, teacher, school_class)
        return form["states"]

    create_set(teacher, "Lakes", ["OH", "MI"])
    start_studying(school_class, built_in_set("southwest"))
    assert field().value() == ["AZ", "NM", "OK", "TX"]
    assert field(initial={"states": ["OH"]}).value() == ["OH"]
    assert 'data-set="MI OH"' in str(field())
    assert "Lakes" not in str(PickerForm()["states"])
