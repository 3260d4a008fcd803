from datetime import timedelta

from django.utils import timezone, translation

from classroom.learning.sets.names import BUILT_IN_NAMES
from classroom.learning.sets.selectors import as_named, built_in_set, name_of, study_of
from classroom.learning.sets.services import change_set, create_set, start_studying, stop_reviewing
from geography.sets import built_in_sets
from tests.factories.people import SchoolClassFactory

SOUTHWEST = ("AZ", "NM", "OK", "TX")


def study(school_class, *keys):
    for key in keys:
        start_studying(school_class, built_in_set(key))
    return study_of(school_class)


def test_every_built_in_set_has_a_name_to_translate():
    assert {key: each.name for key, each in built_in_sets().items()} == BUILT_IN_NAMES


def test_a_class_with_no_set_has_all_fifty(school_class):
    now = study(school_class)
    assert (now.is_chosen, len(now.states), now.earlier) == (False, 50, ())
    assert study(school_class, "all").is_chosen


def test_earlier_sets_come_back_in_one_query(school_class, django_assert_num_queries):
    study(school_class, "all", "southwest", "west")
    with django_assert_num_queries(1), translation.override("es"):
        now = study_of(school_class)
    assert (now.name, len(now.states), now.earlier) == ("Oeste", 11, SOUTHWEST)


def test_a_set_chosen_by_mistake_can_be_dropped_but_not_the_current_one(school_class):
    study(school_class, "west", "southwest", "west", "southwest")
    stop_reviewing(school_class, "west")
    stop_reviewing(school_class, "southwest")
    assert (study(school_class).states, study(school_class).earlier) == (SOUTHWEST, ())


def test_a_planned_set_waits_for_its_day(school_class):
    monday = timezone.now() + timedelta(days=3)
    start_studying(school_class, built_in_set("west"), monday)
    assert study(school_class, "southwest").key == "southwest"
    then = study_of(school_class, monday)
    assert (then.key, then.earlier) == ("west", SOUTHWEST)


def test_a_change_reaches_only_the_makers_classes_that_are_studying_it(school_class, teacher):
    moved_on, archived = SchoolClassFactory.create_batch(2, teacher=teacher)
    handed_over = SchoolClassFactory()
    own = create_set(teacher, "Lakes", ["OH", "MI"])
    for each in (school_class, moved_on, archived, handed_over):
        start_studying(each, as_named(own))
    study(moved_on, "west")
    archived.archived_at = timezone.now()
    archived.save()

    change_set(own, "Great Lakes", ["WI", "OH"])

    assert (study(school_class).name, study(school_class).states) == ("Great Lakes", ("OH", "WI"))
    assert study(moved_on).earlier == study(archived).states == study(handed_over).states
    assert study(moved_on).earlier == ("MI", "OH")


def test_a_class_keeps_the_set_of_a_teacher_who_is_removed(school_class, teacher):
    start_studying(school_class, as_named(create_set(teacher, "Lakes", ["OH", "MI"])))
    teacher.delete()
    assert (study(school_class).name, study(school_class).states) == ("Lakes", ("MI", "OH"))
    assert name_of(["OH", "MI"], school_class) == "Lakes"
