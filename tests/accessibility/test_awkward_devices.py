"""An iPad's rules for speech, acted out in Chromium, and Wi-Fi that loses a file."""

import pytest
from playwright.sync_api import expect

from tests.accessibility.site import site, stand_in_for_streams
from tests.accessibility.visitor import WAIT_MS, Visitor
from tests.classroom.people.accommodations.test_in_a_browser import STAND_INS, hear, until
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

PRACTICE = "/practice/?skill=postal"
AN_IPAD = """
window.dropsSpeech = true;
delete Element.prototype.checkVisibility;
window.voices = [
  ["Bahh", "com.apple.speech.synthesis.voice.Bahh"],
  ["Samantha", "com.apple.voice.compact.en-US.Samantha"],
].map(([name, voiceURI]) => ({ name, voiceURI, lang: "en-US", localService: true, default: true }));
"""


@pytest.fixture
def visitor(transactional_db, new_page):
    """With a page of its own, since a script that is added to a page stays there."""
    page = new_page(has_touch=True)
    stand_in_for_streams(page)
    yield Visitor(page)
    site().leave(page)


def on_an_ipad(visitor, **accommodations):
    visitor.page.add_init_script(AN_IPAD + STAND_INS.read_text(encoding="utf-8"))
    child = EnrollmentFactory(**{f"student__{name}": on for name, on in accommodations.items()})
    return visitor.open(child_client(child), PRACTICE)


def test_an_ipad_reads_the_question_at_the_first_tap_in_a_plain_voice(visitor):
    page = on_an_ipad(visitor, read_aloud=True)
    prompt = page.locator(".question__prompt")
    until(page, "refusals > 0")
    prompt.tap()
    until(page, "speaking?.voice.name === 'Samantha'")
    hear(page, prompt.inner_text())


def test_any_child_can_have_a_page_read_once(visitor):
    page = on_an_ipad(visitor)
    question = page.locator(".question__prompt").inner_text()
    assert page.evaluate("[refusals, said]") == [0, []]
    page.get_by_role("button", name="Read it again").tap()
    hear(page, question)


def test_a_page_whose_script_was_lost_loads_again(visitor, new_page):
    page = visitor.page
    page.route("**/htmx*.js", lambda route: route.abort(), times=1)
    visitor.open(child_client(EnrollmentFactory()), PRACTICE)
    expect(page.locator(".question__prompt")).to_be_visible(timeout=WAIT_MS)
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    # The first load's other scripts ran without it.
    assert set(new_page.problems) <= {"JS error: htmx is not defined"}
    new_page.problems.clear()
