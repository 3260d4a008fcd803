"""A stored game: its setup and its moves. It names seats, never people."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.codec import NOTICES, decode_move, decode_setup, encode_move, encode_setup
from games.engine.errors import IllegalMoveError, MalformedMoveError, RecordError, SetupError
from games.engine.moves import Move
from games.engine.play import Match
from games.engine.setup import Setup
from games.registry import GAMES

FORMAT_VERSION = 1
MAX_MOVES = 20_000


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...]

    def replay(self) -> Match:
        """Raises `RecordError` at the first move that the rules refuse."""
        match = Match.start(GAMES[self.setup.game].rules(self.setup.rules_version), self.setup)
        for number, move in enumerate(self.moves, 1):
            try:
                match = match.play(move)
            except IllegalMoveError as error:
                raise RecordError("bad-move", number=number, reason=error.code) from error
        return match


def encode_record(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT_VERSION,
        "setup": encode_setup(record.setup),
        "moves": [encode_move(move) for move in record.moves],
    }


def decode_record(data: object) -> Record:
    """Raises `RecordError`."""
    if not isinstance(data, Mapping) or type(data.get("format")) is not int:
        raise RecordError("not-a-record")
    if data["format"] != FORMAT_VERSION:
        raise RecordError("unknown-version", part="format", version=data["format"])
    if not isinstance(data.get("moves"), list):
        raise RecordError("not-a-record")
    if len(data["moves"]) > MAX_MOVES:
        raise RecordError("too-many-moves", maximum=MAX_MOVES)
    try:
        setup = decode_setup(data.get("setup", {}))
        if setup.game not in GAMES:
            raise RecordError("unknown-game")
        GAMES[setup.game].check_setup(setup)
    except SetupError as error:
        raise RecordError(error.code, **error.details) from error

    kinds = (*GAMES[setup.game].rules(setup.rules_version).moves, *NOTICES)
    moves = []
    for number, move in enumerate(data["moves"], 1):
        try:
            moves.append(decode_move(kinds, move))
        except MalformedMoveError as error:
            raise RecordError("bad-move", number=number, reason=error.code) from error
    return Record(setup, tuple(moves))
