from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from classroom.activities.learn.maps import tap_map_for
from classroom.activities.learn.models import CurrentRound
from classroom.learning.hooks.services import replace_hook
from classroom.learning.models import ANSWERS, Observation
from classroom.learning.selectors import knowledge, progress
from classroom.learning.services import forget
from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from classroom.people.rosters.models import SchoolClass, Student
from geography.atlas import load_atlas
from geography.questions import Mode
from tests.classroom.activities.learn.laptop import Laptop
from tests.factories.learning import ObservationFactory

ANSWERED = Observation.objects.filter(ANSWERS)


def model_of(child):
    return knowledge([child.student_id])[child.student_id]


def test_a_round_opens_on_a_card_with_the_classes_own_hook(room, laptop):
    replace_hook([room], "ME", {"sentence": "Remember the Maine in August."})
    page = laptop.open().text
    for words in ("New state 1 of 4", "Maine", "Augusta", ">ME<", "Remember the Maine in August."):
        assert words in page


def test_the_childs_home_leads_to_learn(laptop):
    assert 'href="/learn/"' in laptop.client.get("/play/").text


def test_a_card_is_a_sighting_that_proves_nothing(child, laptop):
    laptop.go_to_a_question()
    estimate = model_of(child)["capital:ME"]
    assert (estimate.evidence, estimate.answers, estimate.mastery) == (0, 0, 0)
    # Three facts on each of four cards, once as it is served and once as it is put away.
    assert Observation.objects.count() == 24
    assert not ANSWERED.exists()
    assert progress([child.student_id]) == []


def test_cards_are_in_no_list_of_answers(room, teacher, child, laptop):
    laptop.go_to_a_question()
    code = laptop.turn.code
    laptop.go_on()
    listed = teacher.get(f"/teacher/classes/{room.pk}/progress/{child.pk}/").context["answers"]
    assert [(each.source, each.fact) for each in listed] == [("learn", f"capital:{code}")]


def test_recall_seconds_after_the_card_makes_nothing_known(child, laptop):
    end = laptop.finish()
    assert not any(each.known for each in model_of(child).values())
    assert f"{ANSWERED.count()} of {ANSWERED.count()} right" in end.text
    assert end.context["gain"].getting_there == ["ME", "MA", "NH", "VT"]
    assert "Meet 4 new states." in end.text


def test_the_end_survives_a_reload_and_its_button_starts_the_next_round(laptop):
    laptop.finish()
    assert "Round done!" in laptop.open("/learn/?done").text
    assert "Rhode Island" in laptop.open().text


def test_a_miss_shows_the_answer_and_the_hook_even_after_a_reload(laptop):
    laptop.go_to_a_question()
    state, reply = load_atlas()[laptop.turn.code], laptop.reply(right=False)
    for page in (laptop.post(reply).text, laptop.open().text):
        assert f"{state.capital} is the capital of {state.name}." in page
        assert f"{reply['answer']} is the capital of" in page
        assert "sound-word--capital" in page
    assert (ANSWERED.get().correct, ANSWERED.get().answer) == (False, reply["answer"])


def test_a_wrong_tap_is_marked_on_the_cards_map(laptop):
    laptop.go_to_a_question(Mode.MAP)
    assert "state-card__mistaken" in laptop.go_on(right=False).text
    assert ANSWERED.latest("pk").choices == len(tap_map_for("ME").targets) < 50


@pytest.mark.parametrize("code", load_atlas())
def test_every_state_can_be_tapped_on_its_map(code):
    assert code in [each.spot.shape.code for each in tap_map_for(code).targets]


def test_a_misspelling_is_right_and_waits_with_the_spelling(laptop):
    laptop.go_until(lambda turn: (turn.code, turn.mode) == ("VT", Mode.TYPED))
    page = laptop.post({"asked": laptop.key, "answer": "montpeelier"})
    assert "It is spelled <strong>Montpelier</strong>" in page.text
    assert page.context["right"]["pause_ms"] is None


def test_a_double_click_acts_once(laptop):
    laptop.open()
    for _ in range(6):
        reply = laptop.reply()
        laptop.post(reply)
        before = Observation.objects.count(), laptop.current.round
        laptop.page = laptop.post(reply)
        assert (Observation.objects.count(), laptop.current.round) == before


def test_another_laptop_goes_on_from_the_same_question(child, laptop):
    laptop.go_to_a_question(Mode.MAP)
    other = Laptop(child)
    other.open()
    assert other.key == laptop.key


def test_a_pause_takes_no_answer_and_loses_nothing(laptop):
    laptop.go_to_a_question()
    SchoolClass.objects.update(paused_at=timezone.now())
    assert laptop.post(laptop.reply()).status_code == 423
    SchoolClass.objects.update(paused_at=None)
    assert "Right!" in laptop.go_on().text
    assert ANSWERED.count() == 1


def test_an_answer_that_was_not_on_offer_is_refused(laptop):
    laptop.go_to_a_question()
    reply = laptop.post({"asked": laptop.key, "answer": "Atlantis"})
    assert (reply.status_code, reply.text) == (400, "That is not one of the choices.")
    assert not ANSWERED.exists()


def test_a_new_set_starts_a_new_round(room, laptop):
    laptop.go_to_a_question()
    reply = laptop.reply()
    start_studying(room, built_in_set("southwest"))
    assert "New state 1 of 4" in laptop.post(reply).text
    assert set(laptop.current.round.new_states) == {"AZ", "NM", "OK", "TX"}
    assert not ANSWERED.exists()


def test_cards_shown_yesterday_are_shown_again_before_their_questions(laptop):
    laptop.go_to_a_question()
    CurrentRound.objects.update(started_at=F("started_at") - timedelta(days=1))
    laptop.open()
    assert (laptop.turn.code, laptop.turn.is_card) == ("ME", True)


def test_cards_shown_under_the_wrong_name_are_shown_again(laptop):
    laptop.go_to_a_question()
    forget(Observation.objects.all())
    assert "New state 1 of 4" in laptop.open().text


def test_a_child_who_has_proved_a_state_skips_its_card(child, laptop):
    for fact in ("capital:ME", "location:ME"):
        ObservationFactory(student=child.student, fact=fact)
    laptop.open()
    assert laptop.turn.code == "NH"


def test_fewer_choices_turns_the_map_into_two_and_voids_the_old_screen(laptop):
    laptop.go_to_a_question(Mode.MAP)
    reply, answers = laptop.reply(), ANSWERED.count()
    Student.objects.update(fewer_choices=True)
    laptop.page = laptop.post(reply)
    assert len(laptop.page.context["question"].options) == 2
    assert ANSWERED.count() == answers
    laptop.go_on()
    assert ANSWERED.latest("pk").choices == 2


@pytest.mark.parametrize("setting", [{"read_aloud": True}, {"timer": "none"}, {"timer": "2x"}])
def test_praise_waits_for_a_child_who_needs_time(laptop, setting):
    laptop.go_to_a_question()
    assert laptop.go_on().context["right"]["pause_ms"]
    Student.objects.update(**setting)
    assert laptop.go_on().context["right"]["pause_ms"] is None
