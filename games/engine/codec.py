"""Moves and setups as plain data, for JSON and for HTML forms."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any, TypeVar

from games.engine.errors import MalformedMoveError, SetupError
from games.engine.moves import AllowWord, Bell, ChangeAids, Halt, Move
from games.engine.setup import Aids, OptionValue, Setup

T = TypeVar("T")

NOTICES: tuple[type[Move], ...] = (Bell, Halt, AllowWord, ChangeAids)
MAX_TEXT_LENGTH = 120
_NUMBER = re.compile(r"-?[0-9]{1,9}")
# A database or UTF-8 cannot hold these.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def encode_move(move: Move) -> dict[str, str | int]:
    data: dict[str, str | int] = {"kind": move.kind}
    for field in fields(move):
        value = getattr(move, field.name)
        data[field.name] = value if field.type in (int, bool) else str(value)
    return data


def decode_move(kinds: Sequence[type[Move]], data: Mapping[str, object]) -> Move:
    """Keys that the move lacks, such as a form's token, are ignored."""
    name = data.get("kind") if isinstance(data, Mapping) else None
    kind = next((kind for kind in kinds if kind.kind == name), None)
    if kind is None:
        raise MalformedMoveError("unknown-move")
    values: dict[str, str | int] = {}
    for field in fields(kind):
        if field.name not in data:
            raise MalformedMoveError("missing-field", field=field.name)
        read = _number if field.type is int else _switch if field.type is bool else _text
        value = read(data[field.name])
        if value is None:
            raise MalformedMoveError("bad-field", field=field.name)
        values[field.name] = value
    return kind(**values)


def _number(value: object) -> int | None:
    if isinstance(value, str):
        return int(value) if _NUMBER.fullmatch(value) else None
    return value if type(value) is int and abs(value) < 10**9 else None


def _switch(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def _text(value: object) -> str | None:
    if isinstance(value, str) and len(value) <= MAX_TEXT_LENGTH and not _UNSTORABLE.search(value):
        return value
    return None


def encode_setup(setup: Setup) -> dict[str, Any]:
    return {
        "game": setup.game,
        "seats": setup.seats,
        "seed": setup.seed,
        "options": {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in setup.options.items()
        },
        "rules_version": setup.rules_version,
        "facts_version": setup.facts_version,
        "words_version": setup.words_version,
        "aids": [asdict(aids) for aids in setup.aids],
        "added_words": list(setup.added_words),
    }


def decode_setup(data: Mapping[str, object]) -> Setup:
    """Checks the shape alone; `Game.check_setup` knows what can be played. Raises `SetupError`."""

    def field(name: str, kind: type[T]) -> T:
        return _expect(data.get(name) if isinstance(data, Mapping) else None, kind, name)

    return Setup(
        game=field("game", str),
        seats=field("seats", int),
        seed=field("seed", str),
        options={key: _option(value) for key, value in field("options", dict).items()},
        rules_version=field("rules_version", int),
        facts_version=field("facts_version", int),
        words_version=field("words_version", int),
        aids=tuple(_aids(_expect(aids, dict, "aids")) for aids in field("aids", list)),
        added_words=tuple(_expect(word, str, "added_words") for word in field("added_words", list)),
    )


def _option(value: object) -> OptionValue:
    if isinstance(value, int):
        return value
    return tuple(_expect(code, str, "options") for code in _expect(value, list, "options"))


def _aids(data: Mapping[str, object]) -> Aids:
    return Aids(**{f.name: _expect(data.get(f.name, False), bool, "aids") for f in fields(Aids)})


def _expect(value: object, kind: type[T], name: str) -> T:
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
        return value
    raise SetupError("malformed-setup", field=name)
