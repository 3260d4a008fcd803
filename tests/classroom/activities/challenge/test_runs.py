import re

import pytest
from django.utils import timezone

from classroom.activities.challenge.models import Best, Run
from classroom.activities.challenge.selectors import best_of, choices_in
from classroom.activities.challenge.wording import direction_hint
from classroom.learning.models import ANSWERS, Memory, Observation
from classroom.learning.sets.selectors import as_named
from classroom.learning.sets.services import create_set, start_studying
from classroom.people.accommodations.services import change_settings
from classroom.people.rosters.models import SchoolClass
from geography.atlas import load_atlas
from tests.classroom.activities.challenge.player import Player
from tests.factories.people import EnrollmentFactory
from tests.languages.spanish import english_in, speak_spanish

SOUTHWEST = "AZ NM OK TX"


def answers():
    return list(Observation.objects.filter(ANSWERS).order_by("pk"))


def map_in(page):
    return re.search(r'<svg id="challenge-map".*?</svg>', page.text, re.DOTALL)[0]


def test_the_menu_starts_on_the_set_of_the_class(player):
    assert player.laptop.get("/challenge/").context["chosen"].key == "southwest"
    assert player.laptop.get("/challenge/?map=west").context["chosen"].key == "west"
    assert player.laptop.get("/challenge/?map=own-999").context["chosen"].key == "southwest"


def test_a_tiny_set_is_filled_out_so_that_there_is_a_choice(player):
    school_class = player.child.school_class
    own = as_named(create_set(school_class.teachers.get(), "Home", ["OH"]))
    start_studying(school_class, own)
    player.start(own.key)
    assert player.run.length == 4
    assert "OH" in player.run.states


@pytest.mark.parametrize(("goal", "skill"), [("states", "location"), ("capitals", "capital")])
def test_each_first_try_is_a_choice_among_the_states_still_blank(player, goal, skill):
    player.start(goal=goal)
    order = player.run.targets.split()
    player.finish()
    assert sorted(order) == SOUTHWEST.split()
    rows = Observation.objects.order_by("pk").values_list("fact", "correct", "choices", "hinted")
    assert list(rows) == [
        (f"{skill}:{code}", True, left, left == 1)
        for code, left in zip(order, (4, 3, 2, 1), strict=True)
    ]


def test_a_miss_is_named_and_the_second_shows_the_place(player):
    player.start()
    target, (first, second, _) = player.run.target, player.wrong
    page = player.tap(first)
    assert f"That is {load_atlas()[first].name}." in page.text
    assert "is-shown" not in page.text
    assert "is-shown" in map_in(player.tap(second))
    assert player.run.target == target
    player.tap(target)
    assert player.run.found == {target: 2}
    assert [(each.fact, each.answer, each.correct) for each in answers()] == [
        (f"location:{target}", first, False)
    ]


def test_a_state_named_by_a_miss_has_been_seen(player):
    player.start(goal="capitals")
    wrong = player.wrong[0]
    page = player.tap(wrong)
    assert load_atlas()[wrong].capital in page.text
    assert "sound-word--capital" in page.text
    assert Memory.objects.get(fact=f"capital:{wrong}").answers == 0


def test_show_me_is_a_miss_with_no_answer(player):
    player.start()
    player.tap("")
    player.tap("")
    player.tap(player.run.target)
    assert [(each.correct, each.answer) for each in answers()] == [(False, "")]
    assert player.run.score == 0


@pytest.mark.parametrize("goal", ["states", "capitals"])
def test_the_map_is_the_same_whichever_blank_state_is_the_answer(player, goal):
    player.start("northeast", goal)
    states, maps = player.run.states.split(), set()
    for target in states:
        Run.objects.update(targets=" ".join([target, *sorted(set(states) - {target})]))
        markup = map_in(player.laptop.get("/challenge/play/"))
        state = load_atlas()[target]
        assert not re.search(rf"\b({'|'.join(states)}|{state.capital}|<title)\b", markup)
        assert goal == "capitals" or state.name not in markup
        maps.add(re.sub(r'aria-label="[^"]*"', "", markup))
    assert len(maps) == 1


def test_a_tap_sent_twice_counts_once(player):
    player.start()
    asked, wrong = player.run.number, player.wrong
    player.tap(wrong[0], asked=asked)
    assert player.tap(wrong[1], asked=asked)["HX-Redirect"] == "/challenge/play/?during=0"
    assert player.run.missed == wrong[0]


def test_a_double_tap_is_never_a_second_miss(player):
    player.start()
    for code in (player.wrong[0], player.run.target):
        player.tap(code)
        player.tap(code)
    run = player.run
    assert (run.results, run.missed, run.milliseconds) == ([1], "", 2000)
    assert len(answers()) == 1


def test_a_tap_from_the_page_of_an_earlier_run_counts_for_nothing(player):
    player.start()
    asked = player.run.number
    player.start("west")
    player.tap(player.run.target, asked=asked)
    assert not answers()


def test_a_reload_shows_the_same_screen(player):
    player.start()
    player.tap(player.run.target)
    assert map_in(player.tap(player.wrong[0])) == map_in(player.laptop.get("/challenge/play/"))
    assert "Finish my last map" in player.laptop.get("/challenge/").text
    player.finish()
    assert "3 of 4" in player.laptop.get("/challenge/play/").text


def test_a_tap_during_a_pause_changes_nothing(player):
    player.start()
    SchoolClass.objects.update(paused_at=timezone.now())
    assert player.tap(player.run.target).status_code == 423
    assert not player.run.results


@pytest.mark.parametrize("bad", [{"answer": 51}, {"answer": "TX"}, {"milliseconds": -1}])
def test_a_bad_tap_is_refused(player, bad):
    player.start()
    fields = {"asked": player.run.number, "answer": 1, "milliseconds": 5} | bad
    assert player.laptop.post("/challenge/tap/", fields).status_code == 400
    assert not Observation.objects.exists()


def test_more_first_tries_beat_a_faster_time(player):
    def play(misses, milliseconds):
        player.start()
        heading = player.finish(misses, milliseconds).context["heading"]
        best = best_of(player.student.pk, SOUTHWEST, "states")
        return heading, best.score, best.seconds

    assert play(2, 2000) == ("You filled the map!", 2, 8)
    assert play(3, 500) == ("You filled the map!", 2, 8)
    assert play(2, 3000) == ("You tied your best!", 2, 8)
    assert play(2, 1000) == ("A new best time!", 2, 4)
    assert play(1, 9000) == ("A new best!", 3, 36)
    assert play(0, 10**9) == ("Perfect!", 4, 240)
    assert best_of(player.student.pk, SOUTHWEST, "capitals") is None


def test_a_best_is_shown_to_nobody_else(player):
    player.start()
    player.finish()
    classmate = Player(EnrollmentFactory(school_class=player.child.school_class))
    assert "Your best: 4 of 4" in player.laptop.get("/challenge/").text
    assert "Your best" not in classmate.laptop.get("/challenge/").text


def test_the_misses_can_be_practiced_on_the_whole_map_and_set_no_best(player):
    player.start()
    missed = player.run.targets.split()[:2]
    assert [state.code for state in player.finish(misses=2).context["to_work_on"]] == missed
    player.laptop.post("/challenge/again/", {"misses": ""})
    assert (sorted(player.run.targets.split()), player.run.states) == (sorted(missed), SOUTHWEST)
    assert "You fixed them all!" in player.finish().text
    assert Best.objects.get().score == 2
    player.laptop.post("/challenge/again/")
    assert player.run.length == 4


def test_with_the_clock_off_no_time_is_shown_or_kept(player):
    assert player.laptop.get("/challenge/").context["is_timed"]
    assert 'role="timer"' not in player.start(clock=False).text
    player.finish()
    assert Best.objects.get().seconds is None
    assert not player.laptop.get("/challenge/").context["is_timed"]


def test_no_timer_stops_the_clock_and_turns_it_off_by_default(player):
    player.start()
    change_settings({player.student: {"timer": "none"}})
    assert player.run.milliseconds is None
    player.start(clock=True)
    assert not player.laptop.get("/challenge/").context["is_timed"]


def test_fewer_choices_leaves_two_states_to_choose_from(player):
    change_settings({player.student: {"fewer_choices": True}})
    player.student.refresh_from_db()
    assert map_in(player.start("northeast")).count("is-blank") == 2
    choices = choices_in(player.run, player.student)
    player.tap(next(code for code in player.wrong if code not in choices))
    player.tap(player.run.target)
    assert [(each.correct, each.choices) for each in answers()] == [(True, 2)]


@pytest.mark.parametrize(
    ("tapped", "target", "hint"),
    [
        ("NH", "VT", "So close! It is right next to that one."),
        ("MD", "VT", "Look north, higher up."),
        ("ND", "TX", "Look south, lower down."),
        ("OH", "UT", "Look west, to the left."),
        ("UT", "OH", "Look east, to the right."),
        ("CA", "AK", "It touches no other state."),
        ("AK", "WA", ""),
    ],
)
def test_a_hint_points_the_true_way(tapped, target, hint):
    assert direction_hint(tapped, target) == hint


@pytest.mark.parametrize("goal", ["states", "capitals"])
def test_every_screen_speaks_spanish(player, goal):
    speak_spanish(player.child)
    pages = [player.start(goal=goal), *map(player.tap, player.wrong[:2])]
    pages += [player.tap(player.run.target), player.tap(player.run.target), player.finish()]
    pages.append(player.laptop.get("/challenge/"))
    assert not set().union(*(english_in(page.text) for page in pages))
