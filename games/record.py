"""A stored game: its setup and its moves. It names seats, never people."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.engine.codec import (
    MAX_TEXT_LENGTH,
    NOTICES,
    decode_move,
    decode_setup,
    encode_move,
    encode_setup,
)
from games.engine.errors import IllegalMoveError, MalformedMoveError, RecordError, SetupError
from games.engine.moves import AllowWord, ChangeAids, Move
from games.engine.play import Match
from games.engine.setup import Setup
from games.registry import GAMES
from geography.lexicon import MAX_LETTERS, letters_of

FORMAT_VERSION = 1
MAX_BYTES = 4_000_000
MAX_MOVES = 20_000
MAX_DIGITS = 18
MAX_ADDED_WORDS = 500
# Each one makes the game index the class's words again.
MAX_WORD_NOTICES = 200


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...]
    scores: tuple[int, ...] | None = None
    """How the game ended. With them, a lost or altered move shows even if the rest are legal."""

    def matches(self) -> Iterator[Match]:
        """The game as dealt and after each move. Raises `RecordError` at one that is refused."""
        match = Match.start(GAMES[self.setup.game].rules(self.setup.rules_version), self.setup)
        yield match
        for number, move in enumerate(self.moves, 1):
            try:
                match = match.play(move)
            except IllegalMoveError as error:
                raise RecordError("bad-move", number=number, reason=error.code) from error
            yield match

    def replay(self) -> Match:
        """Raises `RecordError` unless the moves are legal and lead to the record's scores."""
        (match,) = deque(self.matches(), maxlen=1)
        if self.scores is not None:
            if match.outcome is None:
                raise RecordError("ends-early", number=match.number)
            if match.outcome.scores != self.scores:
                raise RecordError("scores-differ")
        return match

    def without_aids(self) -> "Record":
        """The same game, since an aid may take a move off offer but never adds or rescores one."""
        moves = tuple(move for move in self.moves if not isinstance(move, ChangeAids))
        return replace(self, setup=replace(self.setup, aids=()), moves=moves)


def write_record(record: Record) -> bytes:
    """JSON in ASCII, which any editor saves again unharmed."""
    return json.dumps(encode_record(record), indent=1).encode() + b"\n"


def read_record(content: bytes) -> Record:
    """From JSON in UTF-8, -16 or -32, with or without a byte order mark. Raises `RecordError`."""
    if len(content) > MAX_BYTES:
        raise RecordError("too-large", maximum=MAX_BYTES)
    try:
        data = json.loads(content, parse_int=_small_int)
    except json.JSONDecodeError as error:
        raise RecordError("not-json", line=error.lineno, column=error.colno) from error
    except UnicodeDecodeError as error:
        raise RecordError("not-text") from error
    except RecursionError as error:
        raise RecordError("too-deep") from error
    return decode_record(data)


def _small_int(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RecordError("number-too-long", maximum=MAX_DIGITS)
    return int(digits)


def encode_record(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT_VERSION,
        "setup": encode_setup(record.setup),
        **({} if record.scores is None else {"scores": list(record.scores)}),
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
        if len(setup.seed) > MAX_TEXT_LENGTH:
            raise RecordError("malformed-setup", field="seed")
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
    _check_words(setup.added_words, [move.word for move in moves if isinstance(move, AllowWord)])
    return Record(setup, tuple(moves), _scores(data.get("scores"), setup.seats))


def _check_words(added: Sequence[str], allowed: Sequence[str]) -> None:
    if len(added) > MAX_ADDED_WORDS:
        raise RecordError("too-many-words", maximum=MAX_ADDED_WORDS)
    if len(allowed) > MAX_WORD_NOTICES:
        raise RecordError("too-many-word-notices", maximum=MAX_WORD_NOTICES)
    for word in (*added, *allowed):
        if len(word) > MAX_TEXT_LENGTH or len(letters_of(word)) > MAX_LETTERS:
            raise RecordError("word-too-long", maximum=MAX_LETTERS)


def _scores(scores: object, seats: int) -> tuple[int, ...] | None:
    if scores is None:
        return None
    if isinstance(scores, list) and len(scores) == seats and all(type(s) is int for s in scores):
        return tuple(scores)
    raise RecordError("malformed-scores")
