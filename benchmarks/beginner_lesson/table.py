"""Simulated children at State Capitals, with the real engine, hints and bots."""

import secrets
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction

from benchmarks.beginner_lesson.child import Child
from benchmarks.beginner_lesson.questions import Drilling
from benchmarks.beginner_lesson.room import Pupil, Room
from classroom.activities.cards.tables.matching import aids_for, recalled_facts
from classroom.activities.cards.tables.models import GamePlan
from classroom.activities.cards.tables.plans import MATCHED
from classroom.activities.cards.tables.services.moves import evidence_from
from classroom.activities.practice.topics import Topic
from classroom.learning.models import Observation
from classroom.learning.selectors import knowledge
from classroom.learning.services import record
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.events import Claimed
from games.engine.moves import Bell, Halt
from games.engine.play import Match
from games.matching import bot_share
from games.registry import GAMES
from games.rules.capitals import CallWon, CapitalsView, Captured, Pairing
from geography.atlas import load_atlas
from geography.facts import Skill, capital_fact

GAME = GAMES["capitals"]
TURNS_AGAINST_BOTS = 60
SECONDS_FOR_A_REMATCH = 60


@dataclass(frozen=True, slots=True)
class GameResult:
    share_of_win: float
    turns: int
    turns_with_a_match: int


@dataclass(frozen=True, slots=True)
class _ChildsRecall(Recall):
    child: Child
    now: float
    on_cards: frozenset[str]

    def knows(self, fact: str) -> bool:
        return fact in self.on_cards or self.child.holds(fact, self.now)


def play_with_classmates(
    room: Room, pupils: Sequence[Pupil], plan: GamePlan, now: float, end: float
) -> None:
    """A full table, with side questions off turn, and rematches until the clock runs out."""
    topic = Topic.for_class(room.school_class, [Skill.CAPITAL], plan.options["focus"])
    side = [Drilling(room, pupil, Observation.Source.SIDE, topic, now) for pupil in pupils]
    while now < end - SECONDS_FOR_A_REMATCH:
        match, has_rung = _deal(room, plan, pupils, now), False
        while (seat := match.to_act) is not None:
            if now >= end and not has_rung:
                match, has_rung = match.play(Bell()), True
                continue
            child, view = pupils[seat].child, match.view(seat)
            now += child.seconds_for("move") + (0 if view.calling else child.seconds_for("switch"))
            for other, drilling in enumerate(side):
                if other != seat:
                    drilling.go_on_until(now, _facts_on_cards(match.view(other)))
            match = _move(room, match, pupils[seat], now)
            side[seat].take_up(now + child.seconds_for("switch"))
            _watch(match, [each.child for each in pupils if each.child is not child], now)
        now += pupils[0].child.seconds_for("break")


def play_against_bots(
    room: Room, pupil: Pupil, plan: GamePlan, now: float, seed: str
) -> GameResult:
    """A copy of the child plays, with no side questions, and the database then forgets it."""
    pupil = Pupil(deepcopy(pupil.child), pupil.enrollment)
    pupil.child.luck.seed(seed)
    student_id, held = pupil.enrollment.student_id, []
    with transaction.atomic():
        match, recalled = _deal(room, plan, [pupil], now), None
        while (seat := match.to_act) is not None:
            if match.turn == TURNS_AGAINST_BOTS:
                match = match.play(Halt())
            elif seat == 0:
                if not (view := match.view(seat)).calling:
                    held.append(_holds_a_match(view))
                now += pupil.child.seconds_for("move")
                # Rookie bots and a game with no hints never read what is recorded.
                match = _move(room, match, pupil, now, is_recorded=not room.is_old)
                recalled = None
            else:
                now += settings.STATESIDE_BOT_PACE
                if plan.bot_level == MATCHED:
                    if recalled is None:
                        model = knowledge([student_id], skill=Skill.CAPITAL)[student_id]
                        recalled = recalled_facts(model)
                    share = bot_share(match, Skill.CAPITAL, {0: recalled})
                    match = match.play(choose_move(match, Level.ROOKIE, share=share))
                else:
                    match = match.play(choose_move(match, Level(plan.bot_level)))
                _watch(match, [pupil.child], now)
        transaction.set_rollback(True)
    winners = match.outcome.winners
    return GameResult((0 in winners) / len(winners), len(held), sum(held))


def _deal(room: Room, plan: GamePlan, pupils: Sequence[Pupil], now: float) -> Match:
    room.set_clock(now)
    people = [*(each.enrollment for each in pupils), *[None] * (plan.table_size - len(pupils))]
    aids = aids_for(plan, people)
    setup = GAME.new_setup(plan.table_size, secrets.token_hex(8), plan.options, aids)
    if room.is_old:
        setup = replace(setup, rules_version=1)
    return Match.start(GAME.rules(setup.rules_version), setup)


def _move(room: Room, match: Match, pupil: Pupil, now: float, is_recorded: bool = True) -> Match:
    child, view = pupil.child, match.view(match.to_act)
    dice = Dice(match.setup.seed).fork("child", match.number)
    recall = _ChildsRecall(Level.BEGINNER, dice, child, now, _facts_on_cards(view))
    match = match.play(GAME.strategy(view, dice, recall))
    for claim in (each for each in match.recent[-1].events if isinstance(each, Claimed)):
        if claim.hinted:
            child.glimpses(claim.fact, now)
        else:
            child.after_question(claim.fact, now)
    if is_recorded:
        room.set_clock(now)
        record(evidence_from(match.recent[-1], pupil.enrollment.student_id, None))
    return match


def _watch(match: Match, children: Sequence[Child], now: float) -> None:
    for event in match.recent[-1].events:
        if isinstance(event, Captured | CallWon):
            for child in children:
                child.glimpses(capital_fact(event.state), now)


def _facts_on_cards(view: CapitalsView) -> frozenset[str]:
    return frozenset(map(capital_fact, view.hinted))


def _holds_a_match(view: CapitalsView) -> bool:
    """Wilds are not counted."""
    if not (top := view.top):
        return False
    pairs = (pairing.pair(card, top) for card in view.hand if not card.wild for pairing in Pairing)
    return any(load_atlas()[code].capital == city for code, city in pairs)
