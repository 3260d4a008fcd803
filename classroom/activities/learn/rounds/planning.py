"""Choosing a round's states and questions from what the learner model knows of a child."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import ceil, dist

from classroom.activities.learn.rounds.state import Purpose, Round, Turn, seconds_for
from classroom.learning.estimates import ENOUGH_EVIDENCE, Estimate
from games.engine.dice import Dice
from geography.facts import Skill, parse_fact, state_fact
from geography.questions import Kind, Mode
from geography.questions.kinds import answers_itself
from geography.sets import REGION_KEYS, built_in_sets
from geography.shapes import load_shapes

Child = Mapping[str, Estimate]
"""By fact, as from `learning.selectors.knowledge`."""

ROUND_SECONDS = 180
MOST_NEW_STATES = 4
MOST_FROM_EARLIER_SETS = 2
"""In a round with new states. In one without, they get whatever time is left."""
TOO_MANY_MISSED = 5
"""While this many capitals that were met stand missed, a round brings no new state."""
FEWEST_QUESTIONS = 8
WELL_REHEARSED = 3

MAIN_SKILLS = (Skill.CAPITAL, Skill.LOCATION)
SKILLS = (*MAIN_SKILLS, Skill.POSTAL)
# What a new state is asked, in order. The extras are added, in this order, while there is time.
LADDER = (
    (Purpose.RECALL, Kind.CAPITAL, Mode.CHOICE),
    (Purpose.RECALL, Kind.LOCATION, Mode.MAP),
    (Purpose.EXTRA, Kind.POSTAL, Mode.CHOICE),
    (Purpose.EXTRA, Kind.STATE_OF_CAPITAL, Mode.CHOICE),
    (Purpose.RECALL, Kind.CAPITAL, Mode.TYPED),
)


def plan_round(
    states: Sequence[str], earlier: Sequence[str], child: Child, shown: Collection[str], seed: str
) -> Round:
    """A round on `states`, with `earlier` sets for review.

    `shown` holds the states whose card the child has seen. No other state is asked about,
    except for a fact that the model says is known.
    """
    if not states:
        raise ValueError("A round needs at least one state.")
    dice = Dice(seed)
    new = next_new_states(states, child, shown)
    cards = [Turn(code, Purpose.MEET) for code in new]
    ladder = list(_ladder(new, child, dice))
    extras = [turn for turn in ladder if turn.purpose is Purpose.EXTRA]
    seconds_left = ROUND_SECONDS - seconds_for([*cards, *ladder]) + seconds_for(extras)

    current = _askable([code for code in states if code not in new], child, shown)
    older = _askable([code for code in earlier if code not in states], child, shown)
    due = [each for each in older if each.due]
    urgent = [each for each in current if _wants_review(each, shown)]
    first = [each for each in urgent if each.skill == Skill.CAPITAL or _stands_missed(each)]
    # In order of need: this set's capitals and misses, then a little of earlier sets, and so on.
    wanted = [
        *_reviews(first[:MOST_NEW_STATES], child, dice),
        *_reviews(due[:MOST_FROM_EARLIER_SETS], child, dice),
        *(turn for turn in extras if turn.kind is Kind.POSTAL),
        *_reviews((each for each in urgent if each not in first[:MOST_NEW_STATES]), child, dice),
        *(turn for turn in extras if turn.kind is not Kind.POSTAL),
        *_reviews(() if new else due[MOST_FROM_EARLIER_SETS:], child, dice),
    ]
    chosen = _as_many_as_fit(wanted, seconds_left)
    ladder = [turn for turn in ladder if turn.purpose is Purpose.RECALL or turn in chosen]
    reviews = [turn for turn in chosen if turn.purpose is Purpose.REVIEW]
    # A child who knows it all still gets a round, of what they saw longest ago.
    resting = sorted((each for each in current if each not in urgent), key=lambda e: e.seen_at)
    room = max(FEWEST_QUESTIONS - len(ladder) - len(reviews), 0)
    reviews += _reviews(resting[:room], child, dice)

    questions = _mixed(ladder, reviews if new else dice.shuffled(reviews, "reviews"))
    familiar = {*new, *(_code(each) for each in (*current, *older))}
    return Round(seed, tuple(sorted(familiar)), (*cards, *_spaced(questions)))


def next_new_states(states: Sequence[str], child: Child, shown: Collection[str]) -> list[str]:
    """Three or four, in rounds of about equal size. Fewer only where the set leaves no choice."""
    met = _askable(states, child, shown)
    missed = [each for each in met if each.skill == Skill.CAPITAL and _stands_missed(each)]
    if len(missed) >= TOO_MANY_MISSED:
        return []
    in_order = teaching_order(states)
    waiting = [code for code in in_order if needs_meeting(code, child, shown)]
    # A child who knew every capital and place already meets the states for their abbreviations.
    waiting = waiting or [
        code for code in in_order if code not in shown and not _knows(child, Skill.POSTAL, code)
    ]
    rounds = ceil(len(waiting) / MOST_NEW_STATES)
    return waiting[: ceil(len(waiting) / rounds)] if waiting else []


def needs_meeting(code: str, child: Child, shown: Collection[str]) -> bool:
    """Also true of a state whose card was shown in a round that was left before its questions."""
    for skill in MAIN_SKILLS:
        estimate = child.get(state_fact(skill, code))
        if not (estimate and (estimate.known or (code in shown and estimate.answers))):
            return True
    return False


def teaching_order(states: Collection[str]) -> list[str]:
    """Region by region, each as a walk from its eastern end to the nearest state not yet visited.

    So the states of one round lie together, and a child learns to tell neighbors apart.
    """
    shapes, order = load_shapes(), []
    for key in REGION_KEYS:
        left = [code for code in built_in_sets()[key].states if code in states]
        here = max((shapes[code].label for code in left), default=(0, 0))
        while left:
            _distance, code = min((dist(here, shapes[code].label), code) for code in left)
            left.remove(code)
            order.append(code)
            here = shapes[code].label
    return order


def _ladder(new: Sequence[str], child: Child, dice: Dice) -> Iterator[Turn]:
    for rung, (purpose, kind, mode) in enumerate(LADDER):
        for code in dice.shuffled(new, "rung", rung):
            if _knows(child, kind.skill, code) or answers_itself(kind, code):
                continue
            is_all_there_is = all(_knows(child, skill, code) for skill in MAIN_SKILLS)
            yield Turn(code, Purpose.RECALL if is_all_there_is else purpose, kind, mode)


def _askable(states: Iterable[str], child: Child, shown: Collection[str]) -> list[Estimate]:
    """Most in need first."""
    askable = []
    for code in states:
        # A card that was only glanced at, as in the atlas, waits for the state's own round.
        is_met = code in shown and not needs_meeting(code, child, shown)
        facts = (child.get(state_fact(skill, code)) for skill in SKILLS)
        askable += [each for each in facts if each and (each.known or is_met)]
    return sorted(askable, key=_need)


def _need(estimate: Estimate) -> tuple[bool, int, bool, bool, float]:
    """Missed capitals and places, then by skill: missed, hardly asked, seen longest ago."""
    skill, is_rehearsed = SKILLS.index(Skill(estimate.skill)), estimate.answers >= WELL_REHEARSED
    is_main_miss = _stands_missed(estimate) and estimate.skill in MAIN_SKILLS
    return not is_main_miss, skill, not _stands_missed(estimate), is_rehearsed, estimate.seen_at


def _reviews(estimates: Iterable[Estimate], child: Child, dice: Dice) -> list[Turn]:
    return [Turn(_code(each), Purpose.REVIEW, *_form(each, child, dice)) for each in estimates]


def _form(estimate: Estimate, child: Child, dice: Dice) -> tuple[Kind, Mode]:
    """Typing waits until the child has had the fact right, and stops while it stands missed."""
    code = _code(estimate)
    mode = Mode.TYPED if estimate.right and not _stands_missed(estimate) else Mode.CHOICE
    if estimate.skill == Skill.LOCATION:
        return Kind.LOCATION, Mode.MAP
    if estimate.skill == Skill.POSTAL:
        return Kind.POSTAL, mode
    can_turn_around = (
        estimate.known
        and _knows(child, Skill.LOCATION, code)
        and not answers_itself(Kind.STATE_OF_CAPITAL, code)
    )
    if can_turn_around and dice.chance(0.5, "turn around", code):
        return Kind.STATE_OF_CAPITAL, Mode.MAP
    return Kind.CAPITAL, mode


def _as_many_as_fit(turns: Iterable[Turn], seconds: int) -> list[Turn]:
    chosen = []
    for turn in turns:
        seconds -= turn.seconds
        if seconds < 0:
            break
        chosen.append(turn)
    return chosen


def _mixed(ladder: Sequence[Turn], reviews: Sequence[Turn]) -> list[Turn]:
    """Each list keeps its order, and is spread evenly through the other."""
    placed = [(index / len(ladder), turn) for index, turn in enumerate(ladder)]
    placed += [((index + 0.5) / len(reviews), turn) for index, turn in enumerate(reviews)]
    return [turn for _place, turn in sorted(placed, key=lambda pair: pair[0])]


def _spaced(turns: Sequence[Turn]) -> list[Turn]:
    """No state twice running, where that can be helped. A state's questions keep their order."""
    left, spaced = list(turns), list[Turn]()
    while left:
        others = (turn for turn in left if not spaced or turn.code != spaced[-1].code)
        spaced.append(next(others, left[0]))
        left.remove(spaced[-1])
    return spaced


def _wants_review(estimate: Estimate, shown: Collection[str]) -> bool:
    """A capital learned from its card is rehearsed, even if the model already calls it known."""
    is_from_card = estimate.skill == Skill.CAPITAL and _code(estimate) in shown
    is_fragile = is_from_card and estimate.answers < WELL_REHEARSED
    return is_fragile or estimate.due or not estimate.known


def _stands_missed(estimate: Estimate) -> bool:
    return estimate.misses >= ENOUGH_EVIDENCE


def _knows(child: Child, skill: Skill, code: str) -> bool:
    estimate = child.get(state_fact(skill, code))
    return estimate is not None and estimate.known


def _code(estimate: Estimate) -> str:
    return parse_fact(estimate.fact)[1][0]
