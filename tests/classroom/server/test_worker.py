import sqlite3
from contextlib import closing

from tests.classroom.server.helpers import eventually

SWEEP = "classroom.activities.cards.tables.tasks.sweep"
ALL_UP = {"web": "up", "database": "up", "worker": "up"}


def sweeps(probe):
    return probe.state()["finished"].get(SWEEP, 0)


def test_it_sweeps_at_the_start(own_probe):
    assert sweeps(own_probe) == 1


def test_it_sweeps_again_and_again_even_after_a_task_fails(probe):
    probe.http.get("/probe/queue/fail")
    eventually(lambda: "RuntimeError: a task went wrong" in probe.output)
    before = sweeps(probe)

    eventually(lambda: sweeps(probe) >= before + 3)


def test_far_countdowns_do_not_hold_up_near_ones(probe):
    for countdown in [3600] * 40 + [0.3] * 20:
        probe.http.get("/probe/queue/query", params={"countdown": countdown})

    eventually(lambda: len(probe.state()["lateness"]) == 20)

    assert min(probe.state()["lateness"]) > -0.02


def test_each_thread_connects_to_the_database_once(probe):
    before = sweeps(probe)
    eventually(lambda: sweeps(probe) >= before + 3)

    # The first, of the thread that migrated, is closed by Celery as the worker starts.
    assert set(probe.state()["connections"][1:]) == {1}


def test_health_when_all_is_well(probe):
    reply = probe.http.get("/healthz")

    assert (reply.status_code, reply.json()) == (200, ALL_UP)


def test_health_names_a_stuck_worker_until_it_recovers(own_probe):
    own_probe.http.get("/probe/queue/hang")
    eventually(lambda: own_probe.http.get("/healthz").status_code == 503)
    assert own_probe.http.get("/healthz").json() == ALL_UP | {"worker": "down"}

    own_probe.http.get("/probe/open-gate")
    eventually(lambda: own_probe.http.get("/healthz").status_code == 200)


def test_health_names_a_broken_database(own_probe):
    with closing(sqlite3.connect(own_probe.database_path)) as database:
        database.execute("DROP TABLE django_migrations")

    reply = own_probe.http.get("/healthz")

    assert (reply.status_code, reply.json()) == (503, ALL_UP | {"database": "down"})
