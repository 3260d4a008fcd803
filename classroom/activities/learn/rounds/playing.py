"""Going through a round: its questions, and what a miss changes."""

from dataclasses import replace

from classroom.activities.learn.rounds.state import Purpose, Round, Turn, seconds_for
from geography.questions import Kind, Mode, Question, make_question

CHOICES, FEWEST_CHOICES = 4, 3
QUESTIONS_BEFORE_RETRY = 2
MOST_TRIES = 3
# Misses first use up the time of extras and reviews, and only then make a round longer.
CROWDED_SECONDS, LONGEST_SECONDS = 180, 250


def question_of(round_: Round) -> Question:
    """The open question. Wrong choices are states that the child has met, if there are enough."""
    turn = round_.to_do[0]
    choices = FEWEST_CHOICES if len(round_.familiar) == FEWEST_CHOICES else CHOICES
    seed = f"{round_.seed}/{len(round_.done)}"
    return make_question(
        turn.kind, turn.code, turn.mode, seed, choices=choices, among=round_.familiar
    )


def after_card(round_: Round) -> Round:
    return round_.moved_on(round_.to_do[0], round_.to_do[1:])


def after_answer(round_: Round, correct: bool) -> Round:
    """A miss brings up the state's card, and the question comes back two questions later.

    One that there is no time left for stands missed, so the next round reviews it.
    """
    turn, *later = round_.to_do
    answered = replace(turn, correct=correct)
    if correct:
        return round_.moved_on(answered, later)
    reminder = Turn(turn.code, Purpose.REMIND, turn.kind, turn.mode)
    spent = seconds_for([*round_.done, answered, reminder])
    retry = _retry(turn)
    if retry.misses < MOST_TRIES:
        with_retry = _trimmed(_with_retry(later, retry, round_), CROWDED_SECONDS - spent)
        if spent + seconds_for(with_retry) <= LONGEST_SECONDS:
            later = with_retry
    return round_.moved_on(answered, [reminder, *later])


def _retry(turn: Turn) -> Turn:
    """What could not be typed twice is chosen the third time."""
    mode = Mode.CHOICE if turn.mode is Mode.TYPED and turn.misses else turn.mode
    return replace(turn, mode=mode, misses=turn.misses + 1)


def _with_retry(later: list[Turn], retry: Turn, round_: Round) -> list[Turn]:
    # The harder questions about this fact wait until the retry is over.
    same_fact = (retry.code, retry.kind.skill)
    soon, rest = later[:QUESTIONS_BEFORE_RETRY], later[QUESTIONS_BEFORE_RETRY:]
    harder = [turn for turn in soon if (turn.code, turn.kind.skill) == same_fact]
    before = [turn for turn in soon if turn not in harder] or _filler(round_, retry.code)
    return [*before, retry, *rest[:1], *harder, *rest[1:]]


def _filler(round_: Round, code: str) -> list[Turn]:
    """Something to ask between a card and its retry, which would otherwise be copied from it."""
    others = [turn for turn in round_.answers if turn.code != code and turn.correct]
    capitals = [turn for turn in others if turn.kind is Kind.CAPITAL] or others
    return [replace(turn, purpose=Purpose.EXTRA, misses=0, correct=None) for turn in capitals[:1]]


def _trimmed(turns: list[Turn], seconds: int) -> list[Turn]:
    """Drop extras and then reviews, last first. The next few turns and all retries stay."""
    soon, rest = turns[: QUESTIONS_BEFORE_RETRY + 1], turns[QUESTIONS_BEFORE_RETRY + 1 :]
    extras = [turn for turn in reversed(rest) if turn.purpose is Purpose.EXTRA]
    reviews = [turn for turn in reversed(rest) if turn.purpose is Purpose.REVIEW]
    # A capital's review is what makes it stick, so it is worth a longer round.
    for turn in [*extras, *(each for each in reviews if each.kind is not Kind.CAPITAL)]:
        if not turn.misses and seconds_for([*soon, *rest]) > seconds:
            rest.remove(turn)
    return [*soon, *rest]
