import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.learning import replaying
from classroom.learning.models import ANSWERS, Learner, Memory, Observation, SkillDay
from classroom.learning.selectors import confusions, knowledge, progress
from classroom.learning.services import forget, overrule, rebuild, record
from classroom.learning.standings import facts_known
from classroom.learning.tasks import catch_up
from classroom.people.accounts.services import set_time_zone
from geography.facts import Skill
from tests.factories.learning import ObservationFactory
from tests.factories.people import StudentFactory

pytestmark = pytest.mark.django_db

START = datetime(2026, 9, 1, 14, tzinfo=UTC)
FACTS = ["capital:OH", "capital:IL", "border:OH-PA", "border:IA-OH", "statehood:TX", "shape:UT"]


def history(students, count, seed=1):
    dice, at = random.Random(seed), START
    for _ in range(count):
        at += timedelta(seconds=dice.choice([0, 7, 60, 400, 90_000, 900_000]))
        yield ObservationFactory.build(
            student=dice.choice(students),
            source=dice.choice(Observation.Source.values),
            fact=dice.choice(FACTS),
            answer=dice.choice(["", "IN", "KY", "OH", "IA"]),
            correct=dice.random() < 0.75,
            choices=dice.choice([0, 2, 4]),
            hinted=dice.random() < 0.15,
            observed_at=at,
        )


def derived():
    return [
        sorted(repr(row | {"id": None}) for row in model.objects.values())
        for model in (Learner, Memory, SkillDay)
    ]


@pytest.fixture
def students():
    return StudentFactory.create_batch(2)


@pytest.fixture
def ids(students):
    return [student.pk for student in students]


@pytest.mark.parametrize("batch", [1, 7, 150])
def test_rebuilding_gives_exactly_what_recording_gave(students, ids, batch):
    observations = list(history(students, 150))
    for start in range(0, 150, batch):
        record(observations[start : start + batch])
    recorded = derived()
    rebuild(ids)
    assert all(recorded)
    assert derived() == recorded


def test_observations_may_arrive_in_any_order(students, ids):
    observations = list(history(students, 40))
    random.Random(2).shuffle(observations)
    for start in range(0, 40, 4):
        assert record(observations[start : start + 4]) == observations[start : start + 4]
    recorded = derived()
    rebuild(ids)
    assert derived() == recorded


def test_the_queries_do_not_grow_with_history_or_for_the_slower_of_two_tabs(students):
    *past, last = history(students[:1], 300)
    record(past)
    raced = ObservationFactory.build(
        student=students[0], observed_at=last.observed_at - timedelta(seconds=1)
    )
    for observation in (last, raced):
        with CaptureQueriesContext(connection) as queries:
            record([observation])
        assert len(queries) <= 12
        assert not any('FROM "learning_observation"' in query["sql"] for query in queries)


def test_aggregates_agree_with_a_recount_and_with_the_map(students, ids):
    observations = record(history(students, 300))
    answers = Observation.objects.filter(ANSWERS)
    counted = (answers.count(), answers.filter(correct=True).count())
    known = []
    for days in (0, 1, 5, 30, 400):
        now = observations[-1].observed_at + timedelta(days=days)
        children, chart = knowledge(ids, now).values(), progress(ids, now=now)
        assert (sum(day.answers for day in chart), sum(day.right for day in chart)) == counted
        right, total = zip(*(c.marks(skill) for c in children for skill in Skill), strict=True)
        assert (sum(total), sum(right)) == counted
        assert chart[-1].known == sum(facts_known(child) for child in children)
        known.append(chart[-1].known)
    assert known[0] > known[-1] == 0


def test_a_day_is_the_schools_day(students, ids):
    set_time_zone("America/Los_Angeles")
    evening = datetime(2026, 9, 2, 3, tzinfo=UTC)
    ObservationFactory(student=students[0], observed_at=evening)
    assert progress(ids, now=evening) == [(date(2026, 9, 1), 1, 1, 1, 1)]


def test_past_answers_move_to_their_new_days_when_the_time_zone_changes(students, ids, monkeypatch):
    monkeypatch.setattr(catch_up, "delay", catch_up)
    evening = datetime(2026, 9, 2, 3, tzinfo=UTC)
    for student in students:
        ObservationFactory(student=student, observed_at=evening)
    assert progress(ids, now=evening) == [(date(2026, 9, 2), 2, 2, 2, 2)]

    set_time_zone("America/Los_Angeles")
    catch_up()

    assert progress(ids, now=evening) == [(date(2026, 9, 1), 2, 2, 2, 2)]
    caught_up = derived()
    rebuild(ids)
    assert derived() == caught_up


def test_saving_the_same_time_zone_replays_nobody(students):
    set_time_zone("America/Chicago")
    ObservationFactory(student=students[0])
    set_time_zone("America/Chicago")
    assert replaying.left_stale() == []


def test_a_replay_starts_again_if_the_time_zone_changes_under_it(students, ids, monkeypatch):
    evening = datetime(2026, 9, 2, 3, tzinfo=UTC)
    ObservationFactory(student=students[0], observed_at=evening)
    short_write = replaying.short_write

    def change_the_zone_first():
        set_time_zone("America/Los_Angeles")
        return short_write()

    monkeypatch.setattr(replaying, "short_write", change_the_zone_first)
    replaying.replay(ids[0])

    assert progress(ids, now=evening) == [(date(2026, 9, 1), 1, 1, 1, 1)]


def test_forgetting_leaves_no_trace(students):
    observations = list(history(students, 60))
    record(observations[:30])
    before = derived()
    later = record(observations[30:])
    forget(Observation.objects.filter(pk__in=[each.pk for each in later]))
    assert derived() == before
    forget(Observation.objects.all())
    assert derived() == [[], [], []]


def test_an_overruled_mark_counts_as_if_it_had_always_been_so(students, ids):
    marked = ObservationFactory(student=students[0], correct=False, answer="Cleveland")
    overrule([marked.pk], correct=True)
    assert knowledge(ids)[ids[0]]["capital:OH"].known
    assert confusions(ids) == []


def test_an_observation_is_recorded_once(students):
    with pytest.raises(ValueError, match="only once"):
        record([ObservationFactory(student=students[0])])


def test_observations_from_before_the_model_count_at_first_use(students, ids):
    ObservationFactory.build(student=students[0], observed_at=START).save()
    ObservationFactory(student=students[0], observed_at=START + timedelta(days=1))
    assert knowledge(ids)[ids[0]]["capital:OH"].answers == 2


@pytest.mark.parametrize("command", [["model", "rebuild"], ["migrate"]])
def test_commands_catch_up_with_stored_observations(students, ids, command):
    ObservationFactory.build(student=students[0]).save()
    call_command(*command)
    assert knowledge(ids)[ids[0]]["capital:OH"].answers == 1
