"""What the templates need to draw a round's screen: a card, a question or the end."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from classroom.activities.learn.maps import tap_map_for
from classroom.activities.learn.models import CurrentRound
from classroom.activities.learn.rounds.planning import MOST_NEW_STATES, next_new_states
from classroom.activities.learn.rounds.state import Purpose, Round, Turn
from classroom.activities.learn.selectors import Material, open_question, turn_key
from classroom.activities.learn.services import RightAnswer
from classroom.learning.hooks.selectors import state_cards, states_shown_to
from classroom.learning.marks import Tally
from classroom.learning.questions.wording import explanation_of, prompt_of
from classroom.learning.rewards.levels import Level, levels
from classroom.learning.rewards.selectors import character_of, collection_of, gain_since, stars_of
from classroom.learning.selectors import knowledge
from classroom.people.rosters.models import Enrollment, Student
from geography.atlas import load_atlas
from geography.facts import Skill
from geography.questions import Kind, Mark, Mode, Question, make_question
from geography.shapes import load_card_maps

RIGHT_MS, PRIZE_MS = 1200, 2600


def screen_context(
    child: Enrollment, material: Material, current: CurrentRound, right: RightAnswer | None = None
) -> dict[str, Any]:
    round_, cards = current.round, state_cards(child.school_class)
    turn = round_.turn
    context: dict[str, Any] = {
        "material": material,
        "round": round_,
        "turn": turn,
        "key": turn_key(current),
        "goals": _goals(round_),
        "character": character_of(child.student_id),
        "stars": stars_of(child.student_id),
    }
    if right:
        code = right.question.code
        context["right"] = {
            "mark": right.mark,
            "gain": right.gain,
            "truth": _truths(right.question, right.mark)[0],
            "card": cards[code],
            "is_capital": right.question.kind.skill is Skill.CAPITAL,
            "silhouette": load_card_maps()[code].silhouette,
            "pause_ms": _pause_ms(child.student, right),
        }
    if turn is None:
        return context | _end(child, material, current)
    if turn.purpose is Purpose.MEET:
        return context | {"card": cards[turn.code], "place": round_.new_states.index(turn.code) + 1}
    if turn.purpose is Purpose.REMIND:
        return context | {"card": cards[turn.code], "miss": _miss(turn, current.mistake)}
    question = open_question(current)
    tap_map = tap_map_for(turn.code) if question.mode is Mode.MAP else None
    # The shape goes only with a question that names the state, where it gives nothing away.
    if question.kind in (Kind.CAPITAL, Kind.POSTAL):
        context["silhouette"] = load_card_maps()[turn.code].silhouette
    return context | {"question": question, "prompt": prompt_of(question), "tap_map": tap_map}


def _goals(round_: Round) -> list[tuple[str, list[bool]]]:
    """Each new state's name, with a mark for each of its main questions: whether it is won."""
    recalls = [turn for turn in (*round_.done, *round_.to_do) if turn.purpose is Purpose.RECALL]
    asked = Counter(turn.code for turn in recalls if not turn.misses)
    won = Counter(turn.code for turn in recalls if turn.correct)
    return [
        (load_atlas()[code].name, [index < won[code] for index in range(asked[code])])
        for code in round_.new_states
    ]


def _truths(question: Question, result: Mark) -> list[str]:
    """The usual sentence on a place names its Census region, which may not be the class's."""
    truths = explanation_of(question, result)
    if question.kind is Kind.LOCATION:
        truths[0] = _("This is %(state)s.") % {"state": load_atlas()[question.code].name}
    return truths


def _pause_ms(student: Student, right: RightAnswer) -> int | None:
    """None if the praise stays until the child goes on."""
    if student.read_aloud or student.timer != Student.Timer.USUAL or right.mark.near_miss:
        return None
    return PRIZE_MS if right.gain.has_prize else RIGHT_MS


def _miss(reminder: Turn, mistake: str) -> dict[str, Any]:
    question = make_question(reminder.kind, reminder.code, reminder.mode, seed="")
    given = (mistake,) if mistake else ()
    result = Mark(correct=False, near_miss=False, right_answer="", given=given, evidence=())
    return {
        "truths": _truths(question, result),
        "was_tried": bool(mistake),
        "picked": mistake if reminder.mode is Mode.MAP else "",
    }


def _end(child: Enrollment, material: Material, current: CurrentRound) -> dict[str, Any]:
    model = knowledge([child.student_id])[child.student_id]
    answers, by_state = current.round.answers, levels(model)
    collection = collection_of(child.student_id)
    unwon = set(material.states) - collection.keys()
    played = list(dict.fromkeys(turn.code for turn in current.round.done))[:MOST_NEW_STATES]
    return {
        "score": Tally(sum(bool(turn.correct) for turn in answers), len(answers)),
        "gain": gain_since(child.student_id, current.started_at),
        "levels": by_state,
        "played": [(code, collection.get(code), by_state[code]) for code in played],
        "cards_to_win": any(by_state[code] > Level.NOT_MET for code in unwon),
        "up_next": len(next_new_states(material.states, model, states_shown_to(child.student))),
    }
