import random

import pytest
from django.template.loader import render_to_string

from classroom.activities.cards.console.results import child_results, most_missed
from classroom.activities.quizzes import services as quizzes
from classroom.learning.models import Observation
from classroom.learning.wording import truth_of
from classroom.lessons.activity import UnknownKindError
from classroom.lessons.services import attend, end_session, finish_step
from classroom.pages.reports.session_report import session_report
from tests.classroom.pages.reports.helpers import (
    answer,
    begin,
    csv_rows,
    enroll,
    rows_of,
    score,
    sheet_rows,
    text_of,
    url,
    words,
    workbook,
)
from tests.factories.quizzes import QuizFactory, stored_questions, take_quiz

CODES = ["OH", "IL", "CA", "NY", "TX"]


def recount(observations):
    marks = [o.correct for o in observations if not o.hinted and o.source != "missed-match"]
    return sum(marks), len(marks)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.fault(13)
def test_live_reloaded_exported_and_recounted_figures_agree(room, teacher, seed):
    dice, children = random.Random(seed), enroll(room, "Ava", "Ben", "Cy")
    for kind, sources in (("practice", ["practice"]), ("game", ["claim", "side", "missed-match"])):
        step = begin(room, kind)
        for _ in range(45):
            source = dice.choice(sources)
            right = source != "missed-match" and dice.random() < 0.6
            child, code, hinted = dice.choice(children), dice.choice(CODES), dice.random() < 0.2
            answer(child, code, right, step=step, source=source, hinted=hinted)
        finish_step(step)
    quiz = QuizFactory(school_class=room, live=True)
    attempts = [take_quiz(quiz, child, dice.sample(CODES, 2)) for child in children]
    quizzes.overrule(attempts[0].answers.filter(correct=False).first(), True)
    session = step.session

    live = teacher.get(url("session", session), headers={"HX-Request": "true"})
    finish_step(quiz.step)
    end_session(session)
    reloaded = teacher.get(url("session", session))
    assert "Live" in text_of(live)
    assert "Live" not in text_of(reloaded)
    for section in ("by-child", "by-question"):
        assert rows_of(live, section) == rows_of(reloaded, section)

    def exported(name, *args):
        book = workbook(teacher.get(url(name, *args, "xlsx")))
        both = csv_rows(teacher.get(url(name, *args, "csv"))) + sheet_rows(book["Children"])
        return {(row["Child"], int(row["Right"]), int(row["Answered"])) for row in both}

    raw = {(c.display_name, *recount(c.student.observations.all())) for c in children}
    assert exported("session-export", session) == exported("class-export", room) == raw
    for name, right, total in raw:
        assert rows_of(reloaded, "by-child")[name][0].endswith(f"({right} of {total})")
        assert f"({right} of {total})" in text_of(teacher.get(url("class", room)))
    in_quiz = {
        (c.display_name, *recount(c.student.observations.filter(source="quiz"))) for c in children
    }
    assert exported("quizzes:export", quiz) == in_quiz

    by_fact = csv_rows(teacher.get(url("session-export", session, "csv"), {"sheet": "questions"}))
    by_fact = {row["The right fact"]: (int(row["Right"]), int(row["Answered"])) for row in by_fact}
    for fact in (f"capital:{code}" for code in CODES):
        right, total = recount(Observation.objects.filter(fact=fact))
        assert by_fact[truth_of(fact)] == (right, total)
        assert f"{right} of {total}" in rows_of(reloaded, "by-question")[truth_of(fact)][0]

    every = csv_rows(teacher.get(url("session-export", session, "csv"), {"sheet": "answers"}))
    assert len(every) == Observation.objects.count()
    assert sum(row["Mark"] == "Right" for row in every) == sum(right for _, right, _ in raw)


@pytest.mark.fault(14)
def test_absent_unfinished_and_zero_are_three_things(room, teacher):
    _away, slow, zero = enroll(room, "Away", "Slow", "Zero")
    quiz = QuizFactory(school_class=room, live=True, questions=stored_questions(" ".join(CODES)))
    session = quiz.step.session
    for child in (slow, zero):
        attend(session, child)
    take_quiz(quiz, slow, CODES, stop_after=2)
    take_quiz(quiz, zero)
    finish_step(quiz.step)
    end_session(session)

    rows = rows_of(teacher.get(url("session", session)), "by-child")
    assert rows["Away Absent"][:2] == ["\N{EN DASH}", "Absent"]
    assert rows["Slow"][1] == "2 of 2 Unfinished"
    assert rows["Zero"][1] == "0% (0 of 5)"
    rows = csv_rows(teacher.get(url("quizzes:export", quiz, "csv")))
    assert [(r["Status"], r["Percent right"], r["Answered"], r["Questions"]) for r in rows] == [
        ("Absent", "", "", "5"),
        ("Unfinished", "", "2", "5"),
        ("Finished", "0", "5", "5"),
    ]
    rows = csv_rows(teacher.get(url("session-export", session, "csv")))
    assert [(r["Attendance"], r["Right"], r["1. Four capitals, Quiz: Note"]) for r in rows] == [
        ("Absent", "", "Absent"),
        ("Present", "2", "Unfinished"),
        ("Present", "0", ""),
    ]


def test_claims_side_questions_and_points_stay_apart(room, teacher):
    (ava,) = enroll(room, "Ava")
    game = begin(room, "game")
    score(game, ava, 21)
    answer(ava, "OH", False, step=game, source="claim", answer="Cleveland")
    answer(ava, "NV UT", step=game, source="side")
    answer(ava, "IL", False, step=game, source="side")

    row = rows_of(teacher.get(url("session", game.session)), "by-child")["Ava"]
    assert row == ["2 of 4", "0 of 1", "2 of 3", "\N{EN DASH}", "21"]
    assert [fact.fact for fact in most_missed(game.observations.all(), 5)] == ["capital:OH"]
    result = {"step": game, "children": child_results(game), "has_claims": True}
    block = words(render_to_string("activities/cards/console/results.html", {"result": result}))
    assert "Ava 0 1 0 0 0 21 1 2 of 3" in block


def test_a_rematch_adds_points_and_no_second_row(room, teacher):
    (ava,) = enroll(room, "Ava")
    game = begin(room, "game")
    for points in (21, 9):
        score(game, ava, points)
    (result,) = child_results(game)
    assert [each.score for each in result.results] == [21, 9]
    assert rows_of(teacher.get(url("session", game.session)), "by-child")["Ava"][-1] == "30"


def test_a_game_with_no_claims_has_that_column_only_in_the_download(room, teacher):
    (ava,) = enroll(room, "Ava")
    game = begin(room, "game")
    score(game, ava, 21)
    answer(ava, "NV UT", step=game, source="side")

    page = teacher.get(url("session", game.session))
    assert "Game claim" not in text_of(page)
    rows = rows_of(page, "by-child")
    assert rows["Ava"] == ["2 of 2", "2 of 2", "\N{EN DASH}", "21"]
    assert rows["Class"] == ["2 of 2", "2 of 2"]
    (row,) = csv_rows(teacher.get(url("session-export", game.session, "csv")))
    assert row["1. State Capitals, Game claim: Note"] == "No answers"


def test_a_step_of_an_unknown_kind_is_an_error(room):
    step = begin(room, "charades")
    with pytest.raises(UnknownKindError, match="charades"):
        session_report(step.session)
