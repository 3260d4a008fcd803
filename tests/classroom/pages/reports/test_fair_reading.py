"""What a teacher would conclude from a page is what the answers show."""

import pytest
from django.utils import timezone

from classroom.activities.cards.tables.models import GamePlan, Table
from classroom.pages.reports.trends import weeks
from geography.atlas import load_atlas
from geography.facts import border_fact
from tests.classroom.pages.reports.helpers import (
    answer,
    begin,
    csv_rows,
    enroll,
    html_of,
    rows_of,
    score,
    text_of,
    url,
)
from tests.classroom.pages.reports.test_class_page import WEEK, levels
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.clients import child_client

CODES = list(load_atlas())
BORDERS = {"skill": "border"}


def pair(child, code, other, correct=True, **fields):
    codes = border_fact(code, other).partition(":")[2]
    answer(child, codes, correct, skill="border", answer=other, choices=4, **fields)


def test_borders_not_yet_asked_and_states_not_yet_taught_are_no_weakness(room, teacher):
    for child in enroll(room, *"ABCD"):
        pair(child, "TN", "KS", False, minutes_ago=60)
        pair(child, "TN", "MO", minutes_ago=50)
        pair(child, "TN", "KY", minutes_ago=40)
        pair(child, "AR", "KS", False, minutes_ago=30)
    page = teacher.get(url("class", room), BORDERS)
    shown = levels(page)
    assert [shown[c] for c in ("TN", "AR", "MO", "KS")] == ["learning", "weak", "unseen", "unseen"]
    assert "?states=AR&amp;" in html_of(page, "advice")
    assert html_of(page).count('title="Arkansas: Unsure') == 4


@pytest.mark.fault(15)
def test_a_child_far_behind_the_class_needs_help_until_they_succeed(room, teacher):
    ava, *others = enroll(room, "Ava", "Ben", "Cy", "Di")
    for child in others:
        answer(child, " ".join(CODES[:40]))
    answer(ava, " ".join(CODES[:12]), minutes_ago=90)
    # Each was missed and then read back, so none of her last ten stands missed.
    drilled = " ".join(CODES[12:22])
    answer(ava, drilled, False, minutes_ago=60)
    answer(ava, drilled, minutes_ago=59.8, choices=4)

    def flags():
        return [
            "Ava" in text_of(teacher.get(url("class", room)), "help"),
            "Ava needs help" in text_of(teacher.get(url("child", room, ava))),
            csv_rows(teacher.get(url("class-export", room, "csv")))[0]["Needs help"] == "Yes",
        ]

    assert flags() == [True] * 3
    answer(ava, drilled, choices=4)
    assert flags() == [False] * 3


def test_first_tries_at_new_states_do_not_flag_a_strong_child(room, teacher):
    (ava,) = enroll(room, "Ava")
    answer(ava, " ".join(CODES[:30]), minutes_ago=60)
    new = " ".join(CODES[30:36])
    answer(ava, new, False, minutes_ago=30)
    assert "Ava" not in text_of(teacher.get(url("class", room)), "help")
    answer(ava, new, False)
    assert "Ava" in text_of(teacher.get(url("class", room)), "help")


def test_a_repeated_mix_up_outranks_guesses_and_outlasts_them(room, teacher):
    children = enroll(room, *"ABCDEFGH")
    for child in children[:2] * 2:
        answer(child, "NV", False, answer="Las Vegas", choices=4)
    for city in ("Reno", "Boise", "Salem", "Helena", "Denver"):
        answer(children[0], "NV", False, answer=city, choices=4)
    for child in children:
        answer(child, "DE", False, answer="Providence", choices=4)
    shown = text_of(teacher.get(url("class", room)))
    belief = shown.index("2 think Las Vegas is the capital of Nevada")
    assert belief < shown.index("8 guessed once that Providence is the capital of Delaware")
    assert "Denver" not in shown


def test_what_was_learned_stays_on_the_chart_when_it_fades(room):
    (ava,) = enroll(room, "Ava")
    answer(ava, "OH IL NV", minutes_ago=10 * WEEK)
    answer(ava, "OH UT")
    *past, now = weeks([ava.student_id])
    assert {week.learned for week in past} == {3}
    assert (past[-1].known, now.known, now.learned) == (0, 2, 4)
    for last in (1, 8, 11, 20):
        assert weeks([ava.student_id], last=last) == [*past, now][-last:]


def test_a_parents_tips_are_about_the_map_on_the_page(room, teacher):
    (ava,) = enroll(room, "Ava")
    answer(ava, "OH NV UT TX")
    answer(ava, "IL", False)
    answer(ava, "ME", False, skill="postal")
    capitals = text_of(teacher.get(url("parent-page", room, ava)))
    postal = text_of(teacher.get(url("parent-page", room, ava), {"skill": "postal"}))
    assert "Capitals, state by state" in capitals
    assert "Abbreviations, state by state" in postal
    assert ["Springfield" in page for page in (capitals, postal)] == [True, False]
    assert ["ME is the abbreviation" in page for page in (capitals, postal)] == [False, True]


def test_where_the_lowest_score_wins_every_report_says_so(room, teacher):
    (ava,) = enroll(room, "Ava")
    game = begin(room, "game")
    for points in (21, 9, 2):
        score(game, ava, points)
    GamePlan.objects.update(game="made-in-the-usa")
    Table.objects.update(game="made-in-the-usa")
    Table.objects.filter(number=3).update(finished_at=None)
    ava.results.filter(table__number=3).update(place=None)

    rows = rows_of(teacher.get(url("session", game.session)), "by-child")
    assert rows["Child"][-1] == "Made in the USA Best score (lowest wins)"
    assert rows["Ava"][-1] == "9"
    (row,) = csv_rows(teacher.get(url("session-export", game.session, "csv")))
    assert row["Best score in Made in the USA (lowest wins)"] == "9"
    games = csv_rows(teacher.get(url("child-export", room, ava, "csv"), {"sheet": "games"}))
    assert {row["Winning score"] for row in games} == {"Lowest"}
    room.sessions.update(ended_at=game.session.opened_at)
    for page in (teacher.get(url("child", room, ava)), child_client(ava).get(url("mine"))):
        assert "Made in the USA Lowest wins" in text_of(page)


def test_a_childs_page_shows_the_latest_quizzes_and_the_download_all(room, teacher):
    (ava,) = enroll(room, "Ava")
    for number in range(12):
        take_quiz(QuizFactory(school_class=room, title=f"Quiz {number:02}"), ava, stop_after=1)
    shown = text_of(teacher.get(url("child", room, ava)))
    assert shown.index("Quiz 11") < shown.index("Quiz 02")
    assert "Quiz 01" not in shown
    assert (
        len(csv_rows(teacher.get(url("child-export", room, ava, "csv"), {"sheet": "quizzes"})))
        == 12
    )


def test_missed_homework_is_not_an_absence(room, teacher):
    (ava,) = enroll(room, "Ava")
    QuizFactory(school_class=room, due_at=timezone.now())
    for page in ("child", "parent-page"):
        shown = text_of(teacher.get(url(page, room, ava)))
        assert "Not done" in shown
        assert "Absent" not in shown
