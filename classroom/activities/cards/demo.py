"""The demo class's games. Each table plays a real game to its end, in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.seating.grouping import deal_into_tables
from classroom.activities.cards.tables.models import GamePlan, Result, Seat, StoredMove, Table
from classroom.activities.cards.tables.plans import lesson_plan
from classroom.activities.cards.tables.services.moves import evidence_from
from classroom.activities.cards.tables.services.opening import bell_time
from classroom.learning.models import Observation
from classroom.learning.simulation.answering import Topic, drill
from classroom.learning.simulation.children import Child
from classroom.learning.simulation.simulator import Aim, Lesson, Simulator, register
from classroom.lessons.models import Step
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.codec import encode_move, encode_setup
from games.engine.dice import Dice
from games.engine.moves import Bell, Move
from games.engine.play import Match
from games.record import FORMAT_VERSION
from games.registry import GAMES
from games.rules.capitals import Call
from games.rules.neighbors import Lay, SetDown, Stop
from games.rules.options import FOCUS, focus_on
from geography.atlas import load_atlas
from geography.facts import capital_fact
from geography.questions.tempting import near_non_neighbors

Maker = StoredMove.Maker
BOT_SECONDS = 2
SIDE_QUESTIONS_PER_MOVE = 0.25
CLOCK_MINUTES = 8
GAME_FOR = {Aim.INTRODUCE: "capitals", Aim.REHEARSE: "neighbors"}


@register
class Games(Simulator):
    kind = GamePlan.STEP_KIND
    # The turn under way at the bell is played out.
    minutes = dict.fromkeys(GAME_FOR, CLOCK_MINUTES + 3)

    def hold(self, lesson: Lesson, step: Step, start: datetime, end: datetime) -> None:
        plan = lesson_plan(GAME_FOR[lesson.aim])
        plan.options = {**plan.options, FOCUS.key: focus_on(lesson.study.states)}
        # Hints and matched bots need the learner model, which has not yet read the demo's answers.
        plan.adaptive_hints, plan.bot_level = False, Level.ROOKIE
        plan.step, plan.clock_minutes = step, CLOCK_MINUTES
        skill = BOARDS[plan.game].skill
        assert skill is not None
        line = Random(lesson.seed).sample(lesson.present, len(lesson.present))
        games = [
            _play(plan, number, group, Topic(skill, lesson.study.states), f"{lesson.seed}/{number}")
            for number, group in enumerate(deal_into_tables(line, plan.table_size), 1)
        ]
        with self.writing():
            plan.save()
            Table.objects.bulk_create(each.table for each in games)
            Seat.objects.bulk_create(seat for each in games for seat in each.seats)
            Result.objects.bulk_create(
                Result(table=seat.table, enrollment=player, score=seat.score, place=seat.place)
                for each in games
                for seat in each.seats
                if (player := seat.enrollment)
            )
            StoredMove.objects.bulk_create(move for each in games for move in each.moves)


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """Rows that are not yet saved."""

    table: Table
    seats: list[Seat]
    moves: list[StoredMove]


@dataclass(frozen=True, slots=True)
class _ChildsRecall(Recall):
    """Gives a bot's strategy a child's knowledge, which stays the same during one move."""

    child: Child
    at: datetime
    recalled: dict[str, bool] = field(default_factory=dict)

    def knows(self, fact: str) -> bool:
        if fact not in self.recalled:
            self.recalled[fact] = self.child.recalls(fact, self.at)
        return self.recalled[fact]


def _play(
    plan: GamePlan, number: int, children: Sequence[Child], topic: Topic, seed: str
) -> FinishedGame:
    """Children take the first seats and bots the rest. Off turn they answer side questions."""
    step, game = plan.step, GAMES[plan.game]
    assert step.started_at is not None
    setup = game.new_setup(plan.table_size, seed, plan.options)
    table = Table(
        school_class=step.session.school_class,
        step=step,
        number=number,
        game=plan.game,
        format_version=FORMAT_VERSION,
        setup=encode_setup(setup),
        bot_level=plan.bot_level,
        turn_seconds=plan.turn_seconds,
        started_at=step.started_at,
    )
    match, at = Match.start(game.rules(), setup), step.started_at
    bell_at, moves = bell_time(plan, at), []
    move: Move
    while (seat := match.to_act) is not None:
        child = children[seat] if seat < len(children) else None
        took = timedelta(seconds=child.luck.uniform(5, 15) if child else BOT_SECONDS)
        if bell_at and at + took >= bell_at:
            move, maker, child, at, bell_at = Bell(), Maker.CLOCK, None, bell_at, None
        elif child:
            for other in children:
                if other is not child and other.luck.random() < SIDE_QUESTIONS_PER_MOVE:
                    drill(other, topic, at + took / 2, Observation.Source.SIDE, step)
            at += took
            move, maker = _childs_move(match, seat, child, at), Maker.PLAYER
        else:
            at += took
            move, maker = choose_move(match, Level(plan.bot_level)), Maker.BOT
        match = match.play(move)
        played = match.recent[-1]
        moves.append(
            StoredMove(
                table=table,
                number=played.number,
                seat_index=played.seat,
                data=encode_move(move),
                maker=maker,
                enrollment=child.enrollment if child else None,
                made_at=at,
            )
        )
        if played.seat is not None:
            table.last_seat_move = played.number
        if child:
            for observation in evidence_from(played, child.enrollment.student_id, step.pk):
                observation.observed_at = at
                child.observations.append(observation)
                if observation.is_answer:
                    child.learn(observation.fact, at, missed=not observation.correct)
    table.move_count = table.revision = match.number
    table.finished_at = table.swept_at = at
    return FinishedGame(table, _seats(table, match, children), moves)


def _childs_move(match: Match, seat: int, child: Child, at: datetime) -> Move:
    """A bot claims only what it knows. A child also acts on wrong ideas and on hunches."""
    view, dice = match.view(seat), Dice(match.setup.seed).fork("child", match.number)
    level = Level.REGULAR if child.talent > 0.5 else Level.ROOKIE
    move = GAMES[match.setup.game].strategy(view, dice, _ChildsRecall(level, dice, child, at))
    if isinstance(move, Call):
        city = child.wrong_idea(capital_fact(view.calling.state))
        if city and city in view.choices:
            return Call(city)
    states = [card for card in view.hand if not card.wild]
    is_stuck = isinstance(move, SetDown | Stop)
    if is_stuck and states and child.luck.random() < 0.5 - 0.3 * child.talent:
        card = child.luck.choice(states)
        near = {*near_non_neighbors(card.state, dice.seed)[:3], *load_atlas()[card.state].neighbors}
        hunches = [Lay(card.id, placed.state) for placed in view.table if placed.state in near]
        legal = match.rules.legal_moves(view)
        return child.luck.choice([each for each in hunches if each in legal] or [move])
    return move


def _seats(table: Table, match: Match, children: Sequence[Child]) -> list[Seat]:
    outcome = match.outcome
    assert outcome is not None
    return [
        Seat(
            table=table,
            index=index,
            is_bot=index >= len(children),
            enrollment=children[index].enrollment if index < len(children) else None,
            score=outcome.scores[index],
            place=outcome.places[index],
        )
        for index in range(match.setup.seats)
    ]
