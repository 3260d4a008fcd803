from django.urls import reverse
from playwright.sync_api import expect

from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from tests.accessibility.site import site, stand_in_for_streams
from tests.accessibility.visitor import Visitor
from tests.classroom.pages.reports.helpers import answer
from tests.factories.people import EnrollmentFactory
from tests.journeys.people import scrolls
from tests.support.clients import child_client

HOME = "student:home"
CELEBRATED = "sessionStorage.celebrated?.includes('OH1')"


def test_the_home_fits_the_screen_and_celebrates_a_card_once(transactional_db, new_page):
    page = new_page(reduced_motion="no-preference")
    stand_in_for_streams(page)
    visitor, confetti = Visitor(page), page.locator(".confetti")
    ava, still = EnrollmentFactory(), EnrollmentFactory(student__no_motion=True)
    for child in (ava, still):
        start_studying(child.school_class, built_in_set("midwest"))
        answer(child, "OH IL IA MI WI")

    visitor.open(child_client(still), reverse(HOME))
    page.wait_for_function(f"() => {CELEBRATED}")
    assert confetti.count() == 0

    visitor.open(child_client(ava), reverse(HOME))
    expect(confetti).to_have_count(1)
    assert not scrolls(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Owl").click()
    expect(page.get_by_role("link", name="My character")).to_be_visible()
    assert confetti.count() == 0

    page.set_viewport_size({"width": 768, "height": 1024})
    assert not scrolls(page)
    site().leave(page)
