import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.lessons.services import attend, finish_step
from geography.facts import Skill
from tests.classroom.pages.reports.helpers import (
    answer,
    begin,
    csv_rows,
    enroll,
    html_of,
    score,
    text_of,
    url,
)
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.clients import child_client

WEEK = 7 * 24 * 60


def levels(response):
    return {
        code: level
        for level, code in re.findall(
            r'<use class="level--(\w+)" href="[^#]+#(\w+)', html_of(response)
        )
    }


def test_it_leads_with_the_weak_spot_and_names_the_confusion(room, teacher):
    children = enroll(room, *"ABCDEFGH")
    for child in children:
        answer(child, "OH")
    for child in children[:5]:
        answer(child, "IL", False, answer="Chicago")
    answer(children[5], "IL")
    answer(children[0], "TX")
    page = teacher.get(url("class", room))

    assert "Teach these next Illinois 5 of 6 unsure" in text_of(page, "advice")
    assert "?states=IL&amp;skill=capital" in html_of(page, "advice")
    assert "5 think Chicago is the capital of Illinois." in text_of(page)
    shown = levels(page)
    assert [shown[code] for code in ("OH", "IL", "TX", "UT")] == ["known", "weak", "thin", "unseen"]
    assert set(levels(teacher.get(url("class", room), {"skill": "shape"})).values()) == {"unseen"}


def test_one_click_puts_the_weak_spot_in_the_plan(room, teacher):
    answer(*enroll(room, "Ava"), "IL NV", False)
    advice = html_of(teacher.get(url("class", room)), "advice")
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', advice))
    assert (fields["states"], fields["skill"]) == ("IL,NV", "capital")
    assert teacher.post(re.search(r'action="(.*?)"', advice).group(1), fields).status_code == 302
    assert room.sessions.get().steps.filter(started_at=None).exists()


@pytest.mark.fault(15)
def test_needs_help_clears_once_the_child_succeeds(room, teacher):
    ava, ben, cy = enroll(room, "Ava", "Ben", "Cy")
    for child in (ava, ben):
        answer(child, "OH IL NV", False, answer="Chicago", minutes_ago=30)
    answer(cy, "OH IL NV", minutes_ago=30)
    shown = text_of(teacher.get(url("class", room)), "help")
    assert "Group 1 Ava , Ben Teach: Illinois, Nevada, Ohio" in shown
    assert "Cy" not in shown

    answer(ava, "OH IL NV")
    page = teacher.get(url("class", room))
    assert "Ava" not in text_of(page, "help")
    assert "One to one Ben" in text_of(page, "help")
    assert "1 thinks Chicago is the capital of Illinois." in text_of(page)
    assert "needs help" not in text_of(teacher.get(url("child", room, ava))).lower()
    rows = csv_rows(teacher.get(url("class-export", room, "csv")))
    assert [row["Needs help"] for row in rows] == ["No", "Yes", "No"]


def test_a_child_with_no_answers_has_no_mark(room, teacher):
    ava, _ben = enroll(room, "Ava", "Ben")
    answer(ava, "OH IL NV UT TX", False)
    page = teacher.get(url("class", room))
    assert "No answers yet from: Ben" in text_of(page, "help")
    assert text_of(page).count("0% (0 of 5)") == 3  # The class, the week and Ava.
    rows = csv_rows(teacher.get(url("class-export", room, "csv")))
    assert [row["Percent right"] for row in rows] == ["0", ""]


def test_points_hints_and_removed_children_leave_the_map_alone(room, teacher):
    ava, gone = enroll(room, "Ava", "Gone")
    score(begin(room, "game"), ava, 99)
    answer(ava, "OH", hinted=True, source="claim")
    answer(gone, "IL")
    gone.removed_at = timezone.now()
    gone.save()
    page = teacher.get(url("class", room))
    assert set(levels(page).values()) == {"unseen"}
    assert "Gone" not in text_of(page)


def test_the_trend_shows_idle_weeks_and_ends_on_what_is_known_today(room, teacher):
    ava, ben = enroll(room, "Ava", "Ben")
    answer(ava, "OH IL", False, minutes_ago=2 * WEEK)
    answer(ava, "OH IL NV")
    answer(ben, "OH")
    rows = csv_rows(teacher.get(url("class-export", room, "csv"), {"sheet": "weeks"}))
    assert [(row["Facts known per child"], row["Answered"]) for row in rows] == [
        ("0.0", "2"),
        ("0.0", ""),
        ("2.0", "4"),
    ]
    assert "no play" in text_of(teacher.get(url("class", room)))


def test_a_border_counts_once_though_it_has_two_states(room, teacher):
    (ava,) = enroll(room, "Ava")
    answer(ava, "IN-OH KY-OH", skill="border")
    (row,) = csv_rows(teacher.get(url("class-export", room, "csv")))
    assert (row["Skill"], row["Answered"]) == ("Neighbors", "2")


def test_an_empty_class_is_told_where_to_start(room, teacher):
    assert "Add your students first" in text_of(teacher.get(url("class", room)), "advice")
    enroll(room, "Ava")
    for skill in Skill:
        page = teacher.get(url("class", room), {"skill": skill})
        assert "Start with one region" in text_of(page, "advice")
    assert teacher.get(url("class", room), {"skill": "juggling"}).status_code == 404


@pytest.mark.parametrize("page", ["class", "child", "parent-page", "session", "mine", "exports"])
def test_query_counts_do_not_grow_with_the_class(room, teacher, page):
    game = begin(room, "game")
    finish_step(game)
    quiz = QuizFactory(school_class=room, live=True)

    def add(count):
        children = enroll(room, *["Child"] * count)
        for child in children:
            attend(game.session, child)
            score(game, child, 3)
            answer(child, "NV UT TX", False, answer="Reno", step=game, source="claim")
            take_quiz(quiz, child, knows=["OH"])
        return children[0]

    first = add(2)
    client = child_client(first) if page == "mine" else teacher
    addresses = {
        "class": [url("class", room)],
        "child": [url("child", room, first)],
        "parent-page": [url("parent-page", room, first)],
        "session": [url("session", game.session)],
        "mine": [url("mine")],
        "exports": [
            url("class-export", room, "xlsx"),
            url("class-export", room, "csv") + "?sheet=answers",
            url("child-export", room, first, "xlsx"),
            url("session-export", game.session, "xlsx"),
            url("quizzes:export", quiz, "xlsx"),
        ],
    }[page]

    def queries():
        finish_step(quiz.step)
        with CaptureQueriesContext(connection) as captured:
            for address in addresses:
                response = client.get(address)
                assert response.status_code == 200
                assert response.getvalue()
        room.sessions.get().steps.filter(pk=quiz.step_id).update(finished_at=None)
        return len(captured)

    few = queries()
    add(6)
    assert queries() == few
