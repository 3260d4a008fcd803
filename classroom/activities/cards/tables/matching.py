"""Hints and bots to suit the children at a table, from the learner model.

What the bots know is worked out for each move and never stored. So it follows seats that change
hands and children who learn during the game, and no table holds a child's level.
"""

from collections.abc import Iterable, Sequence

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.models import GamePlan
from classroom.activities.cards.tables.plans import MATCHED
from classroom.activities.cards.tables.selectors import Position
from classroom.learning.estimates import ENOUGH_EVIDENCE, Knowledge
from classroom.learning.selectors import knowledge, wants_hints
from classroom.people.rosters.models import Enrollment
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.bots.recall import FACTS_KNOWN
from games.engine.moves import Move
from games.engine.options import Preset
from games.engine.setup import Aids
from games.matching import HINT_WORTH, bot_share, states_to_hint
from games.rules.options import FOCUS
from geography.atlas import load_atlas
from geography.facts import Skill

LIKELY_RECALL = 0.5


def recalled_facts(child: Knowledge) -> set[str]:
    """The facts that the child last had right without a hint, and has probably not forgotten."""
    return {
        each.fact
        for each in child.values()
        if each.right_at
        and each.misses < ENOUGH_EVIDENCE
        and (each.known or each.recall >= LIKELY_RECALL)
    }


def aids_for(plan: GamePlan, people: Sequence[Enrollment | None]) -> list[Aids]:
    """Hints fade state by state where the game can do that. Otherwise they last the whole game."""
    skill = BOARDS[plan.game].skill if plan.adaptive_hints else None
    students = [person.student_id for person in people if person]
    helped: set[int] = set()
    hinted: dict[int, tuple[str, ...]] = {}
    if skill in HINT_WORTH and plan.preset == Preset.LESSON:
        states = tuple(plan.options.get(FOCUS.key) or load_atlas())
        recalled = _recalled_by(students, skill)
        hinted = {pk: states_to_hint(facts, skill, states) for pk, facts in recalled.items()}
    elif skill:
        helped = wants_hints(students, skill)
    return [
        Aids(
            hints=person.student_id in helped,
            fewer_choices=person.student.fewer_choices,
            hinted=hinted.get(person.student_id, ()),
        )
        if person
        else Aids()
        for person in people
    ]


def bot_move(position: Position) -> Move:
    if position.table.bot_level == MATCHED:
        return choose_move(position.match, Level.ROOKIE, share=_matched_share(position))
    return choose_move(position.match, Level(position.table.bot_level))


def timer_move(position: Position) -> Move:
    """No stronger than the table's bots or a rookie, so that doing nothing is not a way to win."""
    level = position.table.bot_level
    if level == MATCHED and (share := _matched_share(position, count_hints=False)) is not None:
        share = min(share, FACTS_KNOWN[Level.ROOKIE])
        return choose_move(position.match, Level.ROOKIE, share=share)
    return choose_move(position.match, Level.BEGINNER if level == Level.BEGINNER else Level.ROOKIE)


def _matched_share(position: Position, count_hints: bool = True) -> float | None:
    """None in a game that tests no facts."""
    skill = BOARDS[position.table.game].skill
    if skill is None:
        return None
    students = {s.index: s.enrollment.student_id for s in position.seats if s.enrollment}
    recalled = _recalled_by(students.values(), skill)
    children = {seat: recalled[pk] for seat, pk in students.items()}
    return bot_share(position.match, skill, children, count_hints)


def _recalled_by(student_ids: Iterable[int], skill: Skill) -> dict[int, set[str]]:
    return {pk: recalled_facts(child) for pk, child in knowledge(student_ids, skill=skill).items()}
