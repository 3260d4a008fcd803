"""The parts of a guide, which is played through the game's own rules.

A guide has steps. A step has beats, each of which is one move or one thing to watch. A beat has
cues, each of which is one sentence and one thing to press.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django_stubs_ext import StrPromise

from games.engine.codec import encode_move
from games.engine.moves import Move
from games.engine.play import Match

LEARNER, OPPONENT = 0, 1
NEWEST_LINE = ".story__line:first-child"


@dataclass(frozen=True)
class Cue:
    """One sentence and one thing to press. All but `say` are CSS selectors on the board.

    `say` may use `%(bot)s`, the opponent's name, and `%(points)d`, the points last scored.
    """

    say: StrPromise
    target: str
    done: str = ""
    """Matches once the target is pressed. It is empty for the last cue, which sends the move."""
    look: str = ""
    """What the sentence talks about, if that is not the target."""
    keys: str = ""
    """What a keyboard user presses instead, if the target cannot take the focus."""


@dataclass(frozen=True)
class Beat:
    cues: tuple[Cue, ...]
    move: Move | None = None
    """The learner's move. Without one, the beat waits for the Next button."""
    replies: tuple[Move, ...] = ()
    """The opponent's moves, played as the beat ends."""

    @property
    def button(self) -> str:
        """A board may have a button for the move besides the place that the cue points at."""
        return button_for(self.move) if self.move else ""


def play(move: Move, *cues: Cue) -> Beat:
    return Beat(cues, move)


def watch(say: StrPromise, *replies: Move, look: str = NEWEST_LINE) -> Beat:
    return Beat((Cue(say, "#guide-next", look=look),), replies=replies)


def pick(card_id: str, say: StrPromise, look: str = "") -> Cue:
    target = f'[data-card="{card_id}"]'
    return Cue(say, target, f'{target}[aria-pressed="true"]', look)


def button_for(move: Move) -> str:
    """Selects the buttons that post this move."""
    fields = encode_move(move).items()
    return "".join(f"""[data-move*='"{name}": {json.dumps(value)}']""" for name, value in fields)


def send(move: Move, say: StrPromise, look: str = "") -> Cue:
    return Cue(say, button_for(move), look=look)


def play_card(move: Move, to_pick: StrPromise, to_send: StrPromise, look: str = "") -> Beat:
    """Pick the move's card, then press its button."""
    card_id = str(encode_move(move)["card"])
    return play(move, pick(card_id, to_pick, look), send(move, to_send))


@dataclass(frozen=True)
class Step:
    title: StrPromise
    beats: tuple[Beat, ...]


def step(title: StrPromise, *beats: Beat) -> Step:
    return Step(title, beats)


@dataclass(frozen=True)
class Moment:
    """The table as a beat begins. The last moment, the end, has no beat."""

    match: Match
    step_number: int
    beat: Beat | None
    points: int


@dataclass(frozen=True)
class Guide:
    key: str
    start: Callable[[], Match]
    steps: tuple[Step, ...]
    moral: StrPromise
    """How to win, said at the end."""

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        match, points = self.start(), 0
        moments = []
        for number, each in enumerate(self.steps, 1):
            for beat in each.beats:
                moments.append(Moment(match, number, beat, points))
                before = sum(match.view(None).scores)
                for move in filter(None, (beat.move, *beat.replies)):
                    match = match.play(move)
                points = sum(match.view(None).scores) - before or points
        return (*moments, Moment(match, len(self.steps) + 1, None, points))
