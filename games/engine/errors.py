"""Why the engine said no. Codes are stable; the classroom turns them into sentences."""


class GameError(Exception):
    def __init__(self, code: str, **details: str | int) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details


class MalformedMoveError(GameError):
    """The data is not a move of this game at all."""


class IllegalMoveError(GameError):
    """The move cannot be made now. It is handed back and changes nothing."""


class SetupError(GameError):
    """The game cannot be played with these seats or options."""


class RecordError(GameError):
    """The data is not a stored game that this release can read."""
