import json
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.record import MAX_BYTES
from tests.games.golden.add import FOLDER
from tests.support.server import STATESIDE, clean_environment

GOLDEN = json.loads((FOLDER / "capitals-1-lesson.json").read_bytes())
RECORD = GOLDEN["record"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return str(path)

    return save


def replay(*arguments):
    out = StringIO()
    call_command("replay", *arguments, stdout=out)
    return out.getvalue()


def test_it_prints_each_seats_score_and_place(saved):
    title, _, _, *rows = replay(saved(RECORD)).splitlines()
    assert title == f"capitals, {len(RECORD['moves'])} moves, finished (bell)"
    assert [" ".join(row.split()) for row in rows] == ["1 982 2", "2 466 4", "3 711 3", "4 1417 1"]


def test_an_unfinished_game_has_no_places(saved):
    path = saved(RECORD | {"moves": []})
    assert "not finished" in replay(path)
    assert json.loads(replay(path, "--json")) == {
        "game": "capitals",
        "moves": 0,
        "finished": False,
        "ending": None,
        "scores": [0, 0, 0, 0],
        "places": None,
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b'{\n"format": 1,', "line 2, column 13"),
        pytest.param(b" " * (MAX_BYTES + 1), "4,000,000 bytes", id="oversized"),
        (RECORD | {"format": 2}, "version 2 of the format. A newer Stateside"),
        (RECORD | {"moves": [{"kind": "play", "card": "ZZ"}]}, "move 1 cannot be played"),
        (RECORD | {"scores": [1, 2, 3, 4]}, "do not lead to the scores"),
        (RECORD | {"setup": RECORD["setup"] | {"options": {"\x1b" * 9999: 1}}}, "the option '"),
    ],
)
def test_a_bad_file_gets_one_short_line_with_the_cause(saved, content, cause):
    path = saved(content)
    with pytest.raises(CommandError, match=cause) as caught:
        replay(path)
    message = str(caught.value).removeprefix(path)
    assert message.isprintable()
    assert len(message) < 160


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        replay(str(tmp_path / "lost.json"))
    with pytest.raises(CommandError, match="is a folder"):
        replay(str(tmp_path))


def test_the_real_command_needs_no_data_folder_and_exits_1_on_a_bad_file(saved, tmp_path):
    def run(content):
        command = [*STATESIDE, "replay", saved(content), "--json"]
        env = clean_environment(STATESIDE_DATA_DIR=tmp_path / "data")
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    assert json.loads(run(RECORD).stdout)["scores"] == GOLDEN["result"]["scores"]
    failed = run(b"[" * 100_000)
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
    assert not (tmp_path / "data").exists()
