"""One lesson on two web processes and two workers, which goes on while each part fails in turn."""

import socket
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest
from redis import Redis

from tests.classroom.server.helpers import stateside
from tests.compatibility.test_releases import FIRST
from tests.journeys.whole_lesson import recount
from tests.journeys.whole_lesson.room import PATIENCE_SECONDS
from tests.scaled.district import District
from tests.scaled.players import Room
from tests.scaled.probe import FRAGMENT_BYTES
from tests.support.server import HOST

pytestmark = pytest.mark.scaled

# A move or an answer stops at a gate while a test holds its lock: once written, or as it commits.
GATES = """
CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtext((to_jsonb(NEW)->>TG_ARGV[0]) || ' ' || TG_NAME));
    RETURN NULL;
END $$;
CREATE TRIGGER writing AFTER INSERT ON tables_storedmove
    FOR EACH ROW EXECUTE FUNCTION gate('maker');
CREATE CONSTRAINT TRIGGER committing AFTER INSERT ON tables_storedmove
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gate('maker');
CREATE CONSTRAINT TRIGGER committing AFTER INSERT ON learning_observation
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gate('source');
"""
MOMENTS = ["writing", "committing"]


@pytest.fixture(scope="module")
def district(postgresql, redis):
    with District(postgresql, redis) as started:
        started.query(GATES)
        yield started


@pytest.fixture(scope="module")
def lesson(district):
    room = Room(district)
    yield room
    room.go_home()


@pytest.fixture
def room(district, lesson):
    try:
        district.mend()
        lesson.play_on()
        yield lesson
    finally:
        # Shown if the test fails.
        print(*(process.output[-3000:] for process in district.processes), sep="\n----\n")


@contextmanager
def caught(room, kind, moment):
    """Yields the process that is in the middle of a move by that maker, or of a side answer."""
    district = room.district
    at_the_gate = "SELECT client_port FROM pg_stat_activity WHERE wait_event = 'advisory'"
    with psycopg.connect(district.env["DATABASE_URL"], autocommit=True) as keeper:
        keeper.execute("SELECT pg_advisory_lock(hashtext(%s))", [f"{kind} {moment}"])
        room.wait_for(lambda: district.query(at_the_gate))
        yield district.connected_from(district.query(at_the_gate)[0][0])


def assert_it_goes_on_and_all_is_stored_once(room):
    room.play_on()
    assert_all_is_stored_once(room)


def assert_all_is_stored_once(room):
    with room.hands_off():
        assert recount.stored(room.district) == recount.acknowledged(room.players)
    miscounted = (
        "SELECT t.id FROM tables_table t JOIN tables_storedmove m ON m.table_id = t.id"
        " GROUP BY t.id HAVING count(*) <> move_count OR max(m.number) <> move_count"
    )
    assert room.district.query(miscounted) == []
    for process in room.district.processes:
        assert "deadlock" not in process.output


def test_children_play_through_either_web_process(room, district):
    assert_it_goes_on_and_all_is_stored_once(room)
    assert not any("Traceback" in process.output for process in district.processes)
    # One comes with each new stream, and the others through Redis.
    room.wait_for(lambda: all(player.fragments_seen > 5 for player in room.players))
    for web in district.webs:
        console = partial(room.teacher.http.get, web.url + room.teacher.session_path)
        assert console().history == []
        room.wait_for(lambda page=console: "Offline" not in page().raise_for_status().text)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_worker_is_killed_in_the_middle_of_a_task(room, district, moment):
    with caught(room, "bot", moment) as process:
        assert process in district.workers
        process.kill()

    assert_it_goes_on_and_all_is_stored_once(room)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_web_process_is_killed_in_the_middle_of_a_move(room, district, moment):
    with caught(room, "player", moment) as process:
        assert process in district.webs
        process.kill()

    assert_it_goes_on_and_all_is_stored_once(room)


def test_a_web_process_is_killed_as_an_answer_commits(room, district):
    with caught(room, "side", "committing") as process:
        assert process in district.webs
        process.kill()

    assert_it_goes_on_and_all_is_stored_once(room)


def test_redis_restarts_empty(room, district):
    # So that at least one move is stored and cannot be published.
    with caught(room, "player", "committing"):
        district.redis.stop()
    down = {"web": "up", "database": "up", "worker": "down", "redis": "down"}
    room.wait_for(lambda: all(web.health() == down for web in district.webs))
    room.wait_for(lambda: "Offline" in room.teacher.http.get(room.teacher.session_path).text)
    assert_all_is_stored_once(room)

    district.redis.start()

    assert_it_goes_on_and_all_is_stored_once(room)
    district.wait_until_well()


def test_postgresql_crashes_and_restarts(room, district):
    with caught(room, "player", "writing"):
        district.postgresql.stop()
    assert {web.health()["database"] for web in district.webs} == {"down"}

    district.postgresql.start()

    assert_it_goes_on_and_all_is_stored_once(room)
    district.wait_until_well()


def test_health_names_a_stopped_schedule(room, district):
    assert district.beat.stop(timeout=PATIENCE_SECONDS) == 0

    room.wait_for(lambda: all(web.health()["worker"] == "down" for web in district.webs))
    assert district.webs[0].get("/healthz").status_code == 503


def test_a_worker_stops_when_asked(room, district):
    assert district.workers[0].stop(timeout=PATIENCE_SECONDS) == 0

    assert_it_goes_on_and_all_is_stored_once(room)


def test_a_restore_is_refused_while_it_runs(room, district, tmp_path):
    done = stateside(
        "restore", FIRST / "backup.zip", "--replace", data_dir=tmp_path, **district.env
    )

    assert (done.returncode, "Stop every process first" in done.stderr) == (1, True)
    assert_it_goes_on_and_all_is_stored_once(room)


def test_a_client_that_reads_nothing_is_held_one_update_and_a_dead_one_none(room, district):
    holder, sender = district.webs
    redis = Redis.from_url(district.redis.url)

    def held():
        return holder.get("/probe/held").json()

    def listeners():
        return redis.pubsub_numsub("stateside:0:probe")[0][1]

    def flood_until(is_enough):
        """What is then held, or None if the stream was restarted to catch up, as any may be."""
        for _ in range(100):
            sender.get("/probe/flood").raise_for_status()
            state = held()
            if not state["versions"]:
                return None
            if is_enough(state):
                return state
        raise AssertionError("The flood did not arrive.")

    def overwhelm():
        with socket.create_connection((HOST, holder.port), PATIENCE_SECONDS) as client:
            client.sendall(f"GET /probe/stream HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
            assert client.recv(12) == b"HTTP/1.1 200"
            # The system's own buffers fill first.
            full = flood_until(lambda state: state["buffered"] and state["unsent"])
            last = full and flood_until(lambda s: s["versions"][0] > full["versions"][0] + 200)
        room.wait_for(lambda: (held()["versions"], listeners()) == ([], 0))
        return last

    with room.hands_off():
        state = next(filter(None, (overwhelm() for _ in range(10))))
        room.wait_for(lambda: held()["buffered"] == 0)

    assert state["unsent"] <= FRAGMENT_BYTES
    assert state["buffered"] < 3 * FRAGMENT_BYTES
