"""The whole six weeks take seconds to make, so one test looks at all of it."""

from collections import Counter
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.tables.selectors import tables_due_by, tables_in_play
from classroom.activities.cards.tables.services.moves import evidence_from
from classroom.activities.quizzes.models import Answer, Attempt
from classroom.learning.models import Memory, Observation
from classroom.learning.rewards.selectors import collection_of, has_picked_character
from classroom.learning.selectors import knowledge
from classroom.learning.services import rebuild
from classroom.learning.sets.selectors import study_of
from classroom.learning.standings import needs_help
from classroom.lessons.models import Step
from classroom.operations.demo.services import add_demo
from classroom.pages.reports.class_report import class_report
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.accounts.services import set_time_zone
from games.engine.codec import NOTICES, decode_move, decode_setup
from games.engine.play import Match
from games.registry import GAMES
from geography.facts import Skill
from geography.questions import Question, mark
from geography.sets import ALL, REGION_KEYS, built_in_sets
from tests.factories.people import TeacherFactory


@pytest.mark.django_db
def test_six_weeks_are_true_to_the_engine_and_fill_the_dashboards(client):
    teacher = TeacherFactory()
    set_time_zone("Pacific/Honolulu")
    school_class = add_demo(teacher)
    client.force_login(teacher)

    check_calendar(school_class)
    check_a_region_a_week(school_class)
    check_games_replay(school_class)
    check_quizzes(school_class)
    check_children_differ(school_class)
    page = client.get(reverse("reports:class", args=[school_class.pk])).text
    for city in ("Seattle", "Las Vegas"):
        assert f"think {city} is the capital" in page
    borders = class_report(list(school_class.enrollments.all()), Skill.BORDER)
    assert borders.advice.spots
    assert 2 <= len(borders.needing_help) <= 7


def check_calendar(school_class):
    now = timezone.now()
    opened = [each.opened_at.astimezone(school_time_zone()) for each in school_class.sessions.all()]
    assert all(at.weekday() < 5 and 8 <= at.hour < 15 for at in opened)
    assert timedelta(weeks=5) < max(opened) - min(opened) < timedelta(weeks=6)
    assert not Observation.objects.filter(observed_at__gt=now).exists()
    assert not Step.objects.filter(finished_at=None).exists()
    assert not tables_in_play().exists()
    assert not tables_due_by(now + timedelta(days=365)).exists()
    assert {each.attendances.count() for each in school_class.sessions.all()} == {22, 23, 24}


def check_a_region_a_week(school_class):
    first_lessons = {}
    for session in school_class.sessions.order_by("opened_at"):
        first_lessons.setdefault(study_of(school_class, session.opened_at).key, session)
    assert list(first_lessons) == [ALL, *REGION_KEYS]
    for key in REGION_KEYS:
        states, steps = set(built_in_sets()[key].states), first_lessons[key].steps
        learn, game, quiz = steps.order_by("position")
        assert set(learn.learn_plan.states) == set(game.game_plan.options["focus"]) == states
        for step in (learn, game, quiz):
            assert {each.state for each in step.observations.all()} == states
        seen = set()
        for each in learn.observations.order_by("observed_at"):
            if each.source == Observation.Source.SHOWN:
                seen.add((each.student_id, each.fact))
            assert (each.student_id, each.fact) in seen


def check_games_replay(school_class):
    claims = Counter()
    for table in school_class.tables.all():
        setup = decode_setup(table.setup)
        match = Match.start(GAMES[table.game].rules(setup.rules_version), setup)
        for move in table.moves.select_related("enrollment"):
            match = match.play(decode_move((*match.rules.moves, *NOTICES), move.data))
            if move.enrollment:
                shown = evidence_from(match.recent[-1], move.enrollment.student_id, table.step_id)
                claims.update((each.student_id, each.fact, each.correct) for each in shown)
        assert match.outcome.scores == tuple(seat.score for seat in table.seats.all())
        assert table.finished_at <= table.step.finished_at
    stored = Observation.objects.filter(source__in=["claim", "missed-match"])
    assert claims == Counter(stored.values_list("student_id", "fact", "correct"))
    assert stored.filter(source="claim", correct=False, fact__startswith="border").exists()


def check_quizzes(school_class):
    after = school_class.quizzes.latest("created_at")
    scores = []
    for quiz in (after.previous, after):
        answers = Answer.objects.filter(attempt__quiz=quiz).select_related("attempt")
        for answer in answers:
            question = Question.from_dict(dict(answer.attempt.paper)[answer.number])
            assert mark(question, answer.response).correct == answer.correct
        scores.append(answers.filter(correct=True).count() / len(answers))
    assert scores[1] > scores[0] + 0.2
    assert not Answer.objects.filter(observations=None).exists()
    assert Attempt.objects.filter(quiz=after, finished_at=None).count() == 1
    assert any(quiz.due_at and quiz.is_open() for quiz in school_class.quizzes.all())


def check_children_differ(school_class):
    ids = list(school_class.enrollments.values_list("student_id", flat=True))
    children = knowledge(ids, skill=Skill.CAPITAL).values()
    assert 2 <= sum(needs_help(child, Skill.CAPITAL) for child in children) <= 7

    cards = sorted(len(collection_of(pk)) for pk in ids)
    assert 0 < cards[0] < cards[-1] / 2
    assert all(map(has_picked_character, ids))

    memories = Memory.objects.filter(student=ids[0]).order_by("fact").values_list("fact", "trace")
    stored = list(memories)
    rebuild(ids[:1])
    assert list(memories.all()) == stored
