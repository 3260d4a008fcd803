"""The console and the projector are fetched every few seconds in every class."""

import pytest
from django.urls import reverse

from tests.factories.lessons import start_lesson
from tests.support.markup import without_tokens

pytestmark = pytest.mark.django_db

FETCH = {"HX-Request": "true"}


def address(page, lesson):
    subject = lesson.session if page == "session" else lesson.school_class
    return reverse(f"console:{page}", args=[subject.pk])


@pytest.mark.parametrize("head_count", [4, 32])
@pytest.mark.parametrize(("page", "count"), [("session", 15), ("projector", 14)])
def test_a_fetch_during_a_game_takes_few_queries(
    page, count, head_count, django_assert_max_num_queries
):
    lesson = start_lesson(head_count)
    teacher, url = lesson.teacher, address(page, lesson)
    with django_assert_max_num_queries(count):
        assert "Table 1" in teacher.get(url, headers=FETCH).text


@pytest.mark.parametrize("page", ["session", "projector"])
def test_a_fetch_brings_the_same_region_without_the_page_around_it(page):
    lesson = start_lesson(clock_minutes=None)
    whole, region = (
        without_tokens(lesson.teacher.get(address(page, lesson), headers=headers).text).strip()
        for headers in ({}, FETCH)
    )
    assert region in whole
    assert 'id="live"' in region
    assert "<head>" not in region
