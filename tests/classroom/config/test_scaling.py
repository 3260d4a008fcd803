"""What is refused before anything connects to PostgreSQL or Redis."""

import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from kombu import Connection
from redis import ConnectionPool

from classroom.config import scaling
from classroom.server.errors import StartupError
from tests.classroom.server.helpers import stateside
from tests.support.server import clean_environment

DATABASE_URL = "postgresql://ann:sesame@127.0.0.1:5433/school"
REDIS_URL = "redis://:sesame@127.0.0.1:6380/2"


@pytest.mark.parametrize(
    ("database", "redis", "advice"),
    [
        (DATABASE_URL, "", "Set both"),
        ("", REDIS_URL, "Set both"),
        ("mysql://ann:sesame@127.0.0.1/school", REDIS_URL, "DATABASE_URL must"),
        ("postgresql://ann:sesame@127.0.0.1", REDIS_URL, "DATABASE_URL must"),
        (DATABASE_URL + "?sesame", REDIS_URL, "DATABASE_URL must"),
        ("postgresql://ann:open@sesame@127.0.0.1/school", REDIS_URL, "%40 for @"),
        ("postgresql://ann:123/sesame@127.0.0.1/school", REDIS_URL, "DATABASE_URL must"),
        ("postgresql://ann:sesame/school", REDIS_URL, "DATABASE_URL must"),
        (DATABASE_URL, "redis://:[sesame]@127.0.0.1", "REDIS_URL must"),
        (DATABASE_URL, "redis://:sesame@127.0.0.1:99999", "REDIS_URL must"),
        (DATABASE_URL, "127.0.0.1:6379", "REDIS_URL must"),
        (DATABASE_URL, "redis://:sesame@127.0.0.1/school", "REDIS_URL must"),
        (DATABASE_URL, "redis://127.0.0.1:sesame", "REDIS_URL must"),
        (DATABASE_URL, REDIS_URL + "?socket_timeout=3", "option that Celery cannot use"),
        (DATABASE_URL, REDIS_URL + "?db=sesame", "option that Celery cannot use"),
        (DATABASE_URL, REDIS_URL + "?ssl_cert_reqs=none", "option that Celery cannot use"),
        (DATABASE_URL, "rediss://127.0.0.1?password=sesame", "option that Celery cannot use"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(monkeypatch, database, redis, advice):
    monkeypatch.setenv("DATABASE_URL", database)
    monkeypatch.setenv("REDIS_URL", redis)
    with pytest.raises(StartupError, match=advice) as refusal:
        scaling.database(scaling.urls()[0])
    assert "sesame" not in str(refusal.value)


def test_an_address_may_hold_escapes_and_options():
    found = scaling.database("postgres://ann:a%2Fb@127.0.0.1/school?sslmode=verify-full")
    assert (found["USER"], found["PASSWORD"], found["NAME"]) == ("ann", "a/b", "school")
    assert found["OPTIONS"]["sslmode"] == "verify-full"


@pytest.mark.parametrize("query", ["", "?ssl_ca_certs=/etc/district.pem"])
def test_over_tls_celery_checks_the_certificate_as_the_other_clients_do(monkeypatch, query):
    monkeypatch.setenv("DATABASE_URL", DATABASE_URL)
    monkeypatch.setenv("REDIS_URL", f"rediss://:a%2Fb@127.0.0.1/2{query}")
    url = scaling.urls()[1]

    broker, other = Connection(url), ConnectionPool.from_url(url).make_connection()

    assert broker.ssl["ssl_cert_reqs"] == other.cert_reqs == ssl.CERT_REQUIRED
    assert broker.ssl["ssl_check_hostname"] is other.check_hostname is True
    assert broker.ssl.get("ssl_ca_certs") == other.ca_certs == (query.partition("=")[2] or None)
    assert broker.password == other.password == "a/b"


@pytest.mark.parametrize("url", ["redis://127.0.0.1?db=3", "rediss://127.0.0.1/0?db=3"])
def test_celery_and_the_other_clients_use_the_same_database(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", DATABASE_URL)
    monkeypatch.setenv("REDIS_URL", url)
    url = scaling.urls()[1]

    assert Connection(url).virtual_host == "3"
    assert ConnectionPool.from_url(url).connection_kwargs["db"] == 3


def test_a_shared_key_must_be_long(monkeypatch, tmp_path):
    monkeypatch.setenv("STATESIDE_SECRET_KEY", "short")
    with pytest.raises(StartupError, match="Set STATESIDE_SECRET_KEY"):
        scaling.secret_key(tmp_path)


def test_with_no_key_set_all_who_start_together_share_the_data_folders(monkeypatch, tmp_path):
    monkeypatch.delenv("STATESIDE_SECRET_KEY", raising=False)
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(scaling.secret_key, [tmp_path / "data"] * 8))
    assert keys == {(tmp_path / "data" / "secret-key").read_text()}


@pytest.mark.slow
@pytest.mark.parametrize("command", ["worker", "beat"])
def test_a_classroom_needs_no_other_process(command, tmp_path):
    done = stateside(command, data_dir=tmp_path)
    assert (done.returncode, "runs its own worker" in done.stderr) == (1, True)


@pytest.mark.slow
def test_a_classroom_needs_no_postgresql_driver(tmp_path):
    script = (
        "import sys; sys.modules['psycopg'] = None; from classroom.config import cli; cli.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "migrate"],
        env=clean_environment(STATESIDE_DATA_DIR=tmp_path),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
