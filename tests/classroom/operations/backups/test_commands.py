import hashlib
import io
import json
import os
import sqlite3
import stat
from contextlib import closing
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError

from classroom.operations.backups import archive
from classroom.operations.privacy.models import Expiry
from classroom.server import datafolder
from classroom.server.errors import StartupError
from tests.classroom.operations.backups.conftest import command, make_database, run, teachers


@pytest.fixture
def backup(stored, tmp_path):
    """It holds Rivera. The database has since gained Okafor."""
    command("backup", tmp_path / "backup.zip")
    run(stored, "INSERT INTO accounts_teacher VALUES ('Okafor')")
    return tmp_path / "backup.zip"


def members(path):
    with ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def pack(path, contents, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as file:
        for name, content in contents.items():
            file.writestr(name, content)


def repack(path, database=None, **changes):
    """With another database, under its right checksum, or with other fields in the manifest."""
    contents = members(path)
    manifest = json.loads(contents["manifest.json"])
    if database is not None:
        contents["database.sqlite3"] = database
        manifest["database"] |= {
            "bytes": len(database),
            "sha256": hashlib.sha256(database).hexdigest(),
        }
    pack(path, contents | {"manifest.json": json.dumps(manifest | changes)})


def assert_refused(backup, stored, cause, flags=("--replace",)):
    with pytest.raises(CommandError, match=cause):
        command("restore", backup, *flags)
    assert teachers(stored) == ["Rivera", "Okafor"]
    assert {path.name for path in stored.parent.iterdir()} <= {stored.name, "server.lock"}


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(stored, backup):
    said = command("restore", backup, "--replace")

    (kept,) = (stored.parent / "backups").iterdir()
    assert teachers(stored) == ["Rivera"]
    assert str(kept) in said

    command("restore", kept, "--replace")

    assert teachers(stored) == ["Rivera", "Okafor"]
    assert len(list(kept.parent.iterdir())) == 2


def test_with_nothing_to_lose_it_asks_nothing(stored, backup):
    stored.unlink()

    command("restore", backup)

    assert teachers(stored) == ["Rivera"]


def test_an_overwrite_must_be_confirmed(stored, backup):
    assert_refused(backup, stored, "Add --replace", flags=())


@pytest.mark.parametrize("typed", ["Yes\n", "no\n", "\n", ""])
def test_at_a_keyboard_only_yes_confirms(stored, backup, monkeypatch, typed):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)

    if typed == "Yes\n":
        command("restore", backup)
        assert teachers(stored) == ["Rivera"]
    else:
        assert_refused(backup, stored, "Nothing was restored", flags=())


def test_no_restore_under_a_running_server(stored, backup):
    with datafolder.claim(stored.parent), pytest.raises(StartupError, match="Stop it"):
        command("restore", backup, "--replace")

    assert teachers(stored) == ["Rivera", "Okafor"]


def test_no_restore_under_another_program(stored, backup):
    with closing(sqlite3.connect(stored)) as other:
        other.execute("SELECT * FROM accounts_teacher").fetchall()
        with pytest.raises(CommandError, match="Another program"):
            command("restore", backup, "--replace")

    assert teachers(stored) == ["Rivera", "Okafor"]


def test_a_journal_left_by_a_power_cut_is_kept_and_not_applied(stored, backup):
    journal = stored.with_name(f"{stored.name}-wal")
    with closing(sqlite3.connect(stored, isolation_level=None)) as server:
        server.execute("INSERT INTO accounts_teacher VALUES ('Last')")
        left = {path: path.read_bytes() for path in (stored, journal)}
    for path, content in left.items():
        path.write_bytes(content)

    command("restore", backup, "--replace")
    assert teachers(stored) == ["Rivera"]

    command("restore", next(stored.parent.glob("backups/*")), "--replace")
    assert teachers(stored) == ["Rivera", "Okafor", "Last"]


def test_a_damaged_database_is_replaced_and_kept_as_it_was(stored, backup):
    stored.write_bytes(b"scribble" * 1000)
    with pytest.raises(CommandError, match="Add --replace"):
        command("restore", backup)

    command("restore", backup, "--replace")

    assert teachers(stored) == ["Rivera"]
    (kept,) = stored.parent.glob("backups/*-damaged.zip")
    assert members(kept)[stored.name] == b"scribble" * 1000


@pytest.mark.parametrize("action", ["migrate", "restore", "backup"])
@pytest.mark.parametrize(
    "tables",
    [
        "CREATE TABLE orders (id)",
        "CREATE TABLE django_migrations AS SELECT 'accounts' AS app, '0001_initial' AS name;"
        "CREATE TABLE accounts_teacher (name); CREATE TABLE auth_user (id)",
    ],
    ids=["any program", "a Django project with our names"],
)
def test_another_programs_database_is_left_alone(stored, backup, tables, action):
    stored.unlink()
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(tables)
    before = stored.read_bytes()
    arguments = {"migrate": [], "restore": [backup, "--replace"], "backup": [backup]}

    with pytest.raises(StartupError, match="holds another program's tables"):
        command(action, *arguments[action])

    assert stored.read_bytes() == before


def test_a_cut_or_altered_file_is_refused_or_restores_the_same(stored, backup, tmp_path):
    whole, dice, refusals = backup.read_bytes(), Random(1), 0
    database = members(backup)["database.sqlite3"]
    cuts = [whole[:size] for size in range(0, len(whole), 97)]
    # The ends hold the archive's own bookkeeping.
    places = [*range(50), *range(len(whole) - 150, len(whole)), *dice.sample(range(len(whole)), 50)]
    flips = [
        whole[:at] + bytes([whole[at] ^ dice.randint(1, 255)]) + whole[at + 1 :] for at in places
    ]
    for number, content in enumerate(cuts + flips):
        backup.write_bytes(content)
        copy = tmp_path / f"{number}.sqlite3"
        try:
            archive.unpack_backup(backup, copy)
        except archive.BackupError:
            refusals += 1
        else:
            assert content not in cuts
            assert copy.read_bytes() == database

    assert refusals > len(cuts)


def test_a_database_that_does_not_match_its_checksum(stored, backup):
    contents = members(backup)
    altered = contents["database.sqlite3"].replace(b"Rivera", b"Rovera")
    pack(backup, contents | {"database.sqlite3": altered})

    assert_refused(backup, stored, "damaged")


def test_a_database_that_was_damaged_before_it_was_packed(stored, backup):
    database = members(backup)["database.sqlite3"]
    repack(backup, database[:4096] + b"\xff" * (len(database) - 4096))

    assert_refused(backup, stored, "damaged")


def test_a_newer_format(stored, backup):
    repack(backup, format=2, made_at=None)

    assert_refused(backup, stored, "newer release")


def test_a_newer_schema(stored, backup, tmp_path):
    newer = make_database(tmp_path / "newer.sqlite3", "Future")
    run(newer, "INSERT INTO django_migrations VALUES ('rosters', '9999_future')")
    repack(backup, newer.read_bytes())

    assert_refused(backup, stored, "newer release")


@pytest.mark.parametrize("shortfall", ["packed", "unpacked"])
def test_past_the_size_limit(stored, backup, monkeypatch, shortfall):
    sizes = {"packed": backup.stat().st_size, "unpacked": len(members(backup)["database.sqlite3"])}
    monkeypatch.setattr(archive, "MAX_BYTES", sizes[shortfall] - 1)

    assert_refused(backup, stored, "limit of 16 GB")


@pytest.mark.parametrize(
    "manifest",
    ["", "[]", "null", "{}", "[" * 9000, " " * 70_000, '{"product": "stateside", "format": true}'],
    ids=lambda text: text[:12],
)
def test_a_manifest_that_is_not_ours(stored, backup, manifest):
    pack(backup, members(backup) | {"manifest.json": manifest})

    assert_refused(backup, stored, "not a Stateside backup, or its manifest.json was edited")


def test_files_that_are_no_backup(stored, backup, tmp_path):
    assert_refused(tmp_path / "missing.zip", stored, "Cannot read")
    assert_refused(tmp_path, stored, "not a Stateside backup")
    assert_refused(stored, stored, "not a Stateside backup")
    pack(backup, members(backup), ZIP_BZIP2)
    assert_refused(backup, stored, "damaged")
    pack(backup, {"xl/workbook.xml": ""})
    assert_refused(backup, stored, "not a Stateside backup")


def test_a_backup_that_a_mac_unpacked_and_packed_again(stored, backup):
    contents = {f"backup/{name}": content for name, content in members(backup).items()}
    pack(backup, contents | {"__MACOSX/backup/._manifest.json": "", "backup/.DS_Store": ""})

    command("restore", backup, "--replace")

    assert teachers(stored) == ["Rivera"]


def test_a_backup_that_is_still_unpacked(stored, backup, tmp_path):
    with ZipFile(backup) as file:
        file.extractall(tmp_path / "backup")

    assert_refused(tmp_path / "backup", stored, "Compress it")


@pytest.mark.parametrize(("offset", "zone"), [("+00:00", "UTC"), ("-05:00", "UTC-05:00")])
def test_a_backups_time_is_told_with_its_own_zone(stored, backup, offset, zone):
    repack(backup, made_at=f"2026-10-05T09:30:00{offset}")

    assert f"of 2026-10-05 09:30 {zone}.\n" in command("restore", backup, "--replace")


def test_a_backup_replaces_only_a_backup(stored, backup, tmp_path):
    (tmp_path / "grades.csv").write_text("precious")
    for target, cause in [
        (tmp_path / "grades.csv", "not a Stateside backup"),
        (stored, "not a Stateside backup"),
        (tmp_path, "is a folder"),
        (tmp_path / "nowhere" / "backup.zip", "Cannot back up to"),
    ]:
        with pytest.raises(CommandError, match=cause):
            command("backup", target)

    command("backup", backup)

    assert (tmp_path / "grades.csv").read_text() == "precious"
    assert b"Okafor" in members(backup)["database.sqlite3"]


def test_no_backup_of_nothing(stored, tmp_path):
    stored.unlink()

    with pytest.raises(CommandError, match="no data to back up"):
        command("backup", tmp_path / "backup.zip")
    assert not stored.exists()


def test_a_backup_holds_no_deleted_row_and_no_session(stored, tmp_path):
    run(stored, "INSERT INTO accounts_teacher VALUES ('Erased')")
    run(stored, "INSERT INTO django_session VALUES ('session-key')")
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(
            "PRAGMA secure_delete=OFF; DELETE FROM accounts_teacher WHERE rowid=2"
        )

    command("backup", tmp_path / "backup.zip")

    packed = members(tmp_path / "backup.zip")["database.sqlite3"]
    assert b"Erased" in stored.read_bytes()
    assert b"Erased" not in packed
    assert b"session-key" not in packed


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
def test_what_they_write_is_private(stored, backup):
    command("restore", backup, "--replace")

    for path in [backup, stored.parent, *stored.parent.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path


def test_a_restored_warning_of_deletion_must_be_seen_again(stored, tmp_path):
    run(
        stored,
        f"CREATE TABLE {Expiry._meta.db_table} AS SELECT 1 AS {Expiry.is_shown.field.column}",
    )
    command("backup", tmp_path / "warned.zip")

    command("restore", tmp_path / "warned.zip", "--replace")

    assert run(stored, "SELECT is_shown FROM privacy_expiry") == [(0,)]
