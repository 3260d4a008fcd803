import re

from django.contrib.staticfiles import finders

from geography.facts import Skill
from tests.classroom.pages.reports.helpers import answer, url
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.browser import HOST


def test_the_fullest_page_for_a_parent_is_one_sheet(room, teacher, new_page):
    room.name = "Wide Words " * 5
    room.save()
    long_name = "Maximiliana Wilhelmina Montgomery-Moore"
    child = EnrollmentFactory(
        school_class=room, student__first_name=long_name, student__last_name=long_name
    )
    answer(child, "MA NC SC NH WV PA", False, skill="population", minutes_ago=100_000)
    for skill in Skill:
        answer(child, "IN-OH" if skill is Skill.BORDER else "OH", skill=skill)
    for _ in range(4):
        take_quiz(
            QuizFactory(school_class=room, title="Many Words " * 7), child, ["OH", "IL", "CA", "NY"]
        )
    address = url("parent-page", room, child) + "?skill=population"
    html = teacher.get(address).content

    def serve(route):
        _, _, static = route.request.url.partition("/static/")
        if static:
            route.fulfill(path=finders.find(static.partition("#")[0]))
        else:
            route.fulfill(body=html, content_type="text/html; charset=utf-8")

    page = new_page()
    page.route("**/*", serve)
    page.goto(f"http://{HOST}{address}")
    page.evaluate("document.fonts.ready")
    assert page.locator(".sheet section").count() == 5
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
