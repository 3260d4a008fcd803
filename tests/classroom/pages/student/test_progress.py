"""The home page's next thing, and what a child's own pages say they have learned."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.learning.rewards.selectors import character_of, collection_of, stars_of
from classroom.learning.rewards.services import choose_character
from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from classroom.lessons.services import finish_step
from classroom.pages.teacher.wrong_child import undo_sign_in
from geography.atlas import load_atlas
from tests.classroom.pages.reports.helpers import (
    answer,
    begin,
    html_of,
    rows_of,
    text_of,
    url,
    words,
)
from tests.factories.lessons import plan_lesson
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.clients import child_client, teacher_client

OWN_PAGES = ("student:cards", "reports:mine", "student:character")
SOUTHWEST = "AZ NM OK TX"


@pytest.fixture
def ava(db):
    child = EnrollmentFactory()
    start_studying(child.school_class, built_in_set("southwest"))
    return child


def visit(child, route="student:home"):
    return child_client(child).get(url(route))


def large_button(child):
    found = re.search(r'<a id="next".*?<strong>(.*?)</strong>', html_of(visit(child)), re.S)
    return found and found.group(1)


def much_later():
    return time_machine.travel(timezone.now() + timedelta(days=400))


def test_a_beginner_is_shown_what_to_win_and_no_zero(ava):
    assert "Southwest My map 4 To meet" in text_of(visit(ava), "week")
    assert "Cards to win Arizona" in text_of(visit(ava), "today")
    for route in ("student:home", *OWN_PAGES):
        assert not re.search(r"\b0\b", text_of(visit(ava, route)))


def test_the_next_thing_is_learn_then_something_else_then_review(ava):
    assert large_button(ava) == "Learn"
    answer(ava, "AZ NM OK")
    assert large_button(ava) == "Learn"
    answer(ava, "TX")
    assert large_button(ava) == "Map challenge"
    with much_later():
        assert large_button(ava) == "Review"


def test_homework_takes_the_large_buttons_place(ava):
    quiz = QuizFactory(school_class=ava.school_class)
    assert large_button(ava) is None
    assert url("quizzes:take", quiz) in html_of(visit(ava))
    assert url("learn:home") in html_of(visit(ava))


def test_the_next_games_guide_takes_the_large_buttons_place(db):
    child = plan_lesson().children[0]
    assert large_button(child) is None
    assert url("guides:learn", "capitals") in html_of(visit(child))


def test_every_page_agrees_with_the_teachers_on_what_is_known(ava):
    answer(ava, "AZ")
    answer(ava, "NM", choices=4)
    answer(ava, "OK", False)
    teacher = teacher_client(ava.school_class.teachers.get())

    def known_on(page, label):
        row = rf'<th scope="row">([^<]*)</th><td>{label}</td>'
        return re.findall(row, html_of(page))

    report = teacher.get(url("child", ava.school_class, ava))
    assert known_on(report, "Known") == known_on(visit(ava, "mine"), "Known") == ["Arizona"]
    assert rows_of(visit(ava, "mine"), "map")["New Mexico"] == ["Getting there"]
    assert "1 Known 1 Getting there 1 Met 1 To meet" in text_of(visit(ava), "week")
    assert "1 new card! +2 stars +1 Getting there +1 Met" in text_of(visit(ava), "today")
    assert text_of(visit(ava, "student:cards"), "cards-1") == (
        "Southwest This week 3 more to win AZ Arizona ★ Phoenix Bronze Silver: 1 more day "
        "New Mexico Getting there Oklahoma Met Texas Not met yet"
    )


def test_the_collection_has_all_fifty_and_keeps_a_card_that_has_faded(ava):
    answer(ava, "OH")
    with much_later():
        page = visit(ava, "student:cards")
        assert rows_of(visit(ava, "mine"), "map")["Ohio"] == ["Getting there"]
    names = re.findall(r'collectible__name">(.*?)<', html_of(page))
    assert sorted(names) == sorted(state.name for state in load_atlas().values())
    assert "Ohio ★ ? Bronze Time to review" in text_of(page)


def test_a_finished_set_is_celebrated_only_on_its_day(ava):
    answer(ava, SOUTHWEST)
    assert "set-southwest" in html_of(visit(ava), "today")
    with much_later():
        page = visit(ava)
    assert "data-celebrate" not in html_of(page)
    assert "You won every card!" in text_of(page, "week")


def test_no_card_can_be_seen_during_a_live_quiz_even_by_a_child_who_has_finished(ava):
    answer(ava, "AZ")
    quiz = QuizFactory(school_class=ava.school_class, live=True)
    take_quiz(quiz, ava, knows=[])
    for route in OWN_PAGES:
        assert visit(ava, route).url == url("student:home")
    assert "Arizona" not in html_of(visit(ava))
    assert "1 new card!" in text_of(visit(ava))
    finish_step(quiz.step)
    assert "Phoenix" in text_of(visit(ava, "student:cards"))


def test_one_tap_picks_a_character_for_the_corner_and_the_wall(ava):
    laptop = child_client(ava)
    assert "Pick your character!" in text_of(laptop.get(url("student:home")))
    home = laptop.post(url("student:pick-character"), {"character": "unicorn"}, follow=True)
    assert "Pick your character!" not in text_of(home)
    assert "#unicorn" in re.search("<header.*?</header>", html_of(home), re.S).group()
    teacher = teacher_client(ava.school_class.teachers.get())
    wall = html_of(teacher.get(url("console:projector", ava.school_class)))
    name_tag = re.search(rf'<li id="in-{ava.pk}".*?</li>', wall).group()
    assert "#unicorn" in name_tag
    assert words(name_tag) == ava.display_name


def test_a_locked_character_shows_its_price_in_effort_until_it_is_earned(ava):
    def pick():
        return child_client(ava).post(url("student:pick-character"), {"character": "dragon-face"})

    assert "Dragon: 5 stars" in text_of(visit(ava, "student:character"))
    assert (pick().status_code, pick().text) == (400, "Earn more stars to unlock that one.")
    answer(ava, SOUTHWEST + " OH")
    assert 'value="dragon-face"' in html_of(visit(ava, "student:character"))
    pick()
    assert character_of(ava.student_id).name() == "Dragon"


def test_wrong_child_takes_back_only_what_the_other_child_earned(ava):
    def days():
        return {state: card.days for state, card in collection_of(ava.student_id).items()}

    answer(ava, "AZ OH", minutes_ago=2 * 24 * 60)
    step = begin(ava.school_class, "game")
    answer(ava, "AZ NM TX", step=step)
    choose_character(ava.student_id, "dragon-face")
    assert days() == {"AZ": 2, "OH": 1, "NM": 1, "TX": 1}

    undo_sign_in(step.session, ava)

    assert days() == {"AZ": 1, "OH": 1}
    assert stars_of(ava.student_id).total == 2
    assert character_of(ava.student_id).name() != "Dragon"
    answer(ava, "AZ")
    assert days()["AZ"] == 2
