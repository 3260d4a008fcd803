"""Moves and setups as plain data, for JSON and for HTML forms."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from games.engine.errors import MalformedMoveError, SetupError
from games.engine.moves import AllowWord, Bell, ChangeAids, Halt, Move
from games.engine.setup import Aids, OptionValue, Setup

T = TypeVar("T")

NOTICES: tuple[type[Move], ...] = (Bell, Halt, AllowWord, ChangeAids)
MAX_TEXT_LENGTH = 120
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_CODES = re.compile(r"[A-Z]{2}( [A-Z]{2}){0,49}")
# A database or UTF-8 cannot hold these.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def encode_move(move: Move) -> dict[str, str | int]:
    data: dict[str, str | int] = {"kind": move.kind}
    for field in fields(move):
        value = getattr(move, field.name)
        if not isinstance(value, tuple):
            data[field.name] = value if field.type in (int, bool) else str(value)
        elif value:
            data[field.name] = " ".join(value)
    return data


def decode_move(kinds: Sequence[type[Move]], data: Mapping[str, object]) -> Move:
    """Keys that the move lacks, such as a form's token, are ignored."""
    name = data.get("kind") if isinstance(data, Mapping) else None
    kind = next((kind for kind in kinds if kind.kind == name), None)
    if kind is None:
        raise MalformedMoveError("unknown-move")
    values: dict[str, object] = {}
    for field in fields(kind):
        if field.name not in data:
            if field.default == ():
                continue
            raise MalformedMoveError("missing-field", field=field.name)
        value = _READERS.get(field.type, _text)(data[field.name])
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


def _codes(value: object) -> tuple[str, ...] | None:
    return tuple(value.split()) if isinstance(value, str) and _CODES.fullmatch(value) else None


_READERS: Mapping[object, Callable[[object], object]] = {
    int: _number,
    bool: _switch,
    tuple[str, ...]: _codes,
}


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
        "aids": [_encode_aids(aids) for aids in setup.aids],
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


def _encode_aids(aids: Aids) -> dict[str, object]:
    hinted = {"hinted": " ".join(aids.hinted)} if aids.hinted else {}
    return {"hints": aids.hints, "fewer_choices": aids.fewer_choices, **hinted}


def _aids(data: Mapping[str, object]) -> Aids:
    return Aids(
        hints=_expect(data.get("hints", False), bool, "aids"),
        fewer_choices=_expect(data.get("fewer_choices", False), bool, "aids"),
        hinted=_expect(_codes(data["hinted"]), tuple, "aids") if "hinted" in data else (),
    )


def _expect(value: object, kind: type[T], name: str) -> T:
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
        return value
    raise SetupError("malformed-setup", field=name)
