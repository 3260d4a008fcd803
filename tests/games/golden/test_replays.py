import json

import pytest

from games.record import decode_record, encode_record
from games.registry import GAMES
from tests.games.golden.add import FOLDER, result_of

GOLDENS = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}


@pytest.mark.parametrize("name", GOLDENS)
def test_a_stored_game_plays_as_it_did(name):
    record = decode_record(GOLDENS[name]["record"])
    assert result_of(record) == GOLDENS[name]["result"]
    assert encode_record(record)["moves"] == GOLDENS[name]["record"]["moves"]


def test_every_version_of_every_game_has_one():
    setups = [golden["record"]["setup"] for golden in GOLDENS.values()]
    assert {(setup["game"], setup["rules_version"]) for setup in setups} == {
        (game.key, version) for game in GAMES.values() for version in game.versions
    }
