"""A teacher and three children, each in their own browser, from first run to stored results."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.people import Child, first_run, first_run_by_hand, scrolls
from tests.journeys.playing import make_move, play_to_the_end
from tests.support.browser import LAPTOP, TABLET
from tests.support.http_people import query

NAMES = ["Ava Miller", "Ava Moore", "José Peña", "Linh Nguyễn"]


@pytest.mark.short_journey
def test_a_teacher_sets_up_a_class_and_a_child_signs_in_and_plays(server, new_page):
    teacher = first_run_by_hand(new_page, server, NAMES)
    teacher.open_lobby("capitals", table_size=2, turn_seconds=300)
    child = Child(new_page(reduced_motion="no-preference"), teacher, "José P.").sign_in()
    teacher.start(present=1)
    child.wait_for_turn()

    make_move(child.page, "capitals")
    teacher.confirm("End the game now")

    expect(child.page.locator(".standing")).to_have_count(2)
    assert query(server, "SELECT COUNT(*) FROM tables_storedmove WHERE maker = 'player'") == [(1,)]


@pytest.mark.parametrize("game", ["capitals", "neighbors", "americana"])
def test_from_first_run_to_stored_results(server, new_page, game):
    teacher = first_run(new_page, server, NAMES)
    teacher.open_lobby(game, target=250, turn_seconds="")
    screens = {"Ava Mi.": LAPTOP, "Ava Mo.": LAPTOP, "José P.": TABLET}
    children = [Child(new_page(screen), teacher, name).arrive() for name, screen in screens.items()]
    expect(teacher.page.locator("#missing li")).to_have_text(["Linh N."])
    for child in children:
        child.page.evaluate("window.neverReloaded = true")
    teacher.start(present=3)
    expect(children[0].page.locator("#seats").get_by_text("Bot", exact=True)).to_have_count(1)

    def fits_the_screen(child):
        assert not scrolls(child.page)

    play_to_the_end(children, game, each_move=fits_the_screen)

    scores = dict(
        query(
            server,
            "SELECT display_name, score FROM tables_seat"
            " LEFT JOIN rosters_enrollment e ON e.id = enrollment_id WHERE place IS NOT NULL",
        )
    )
    assert len(scores) == 4
    assert max(scores.values()) >= 250
    expect(teacher.page.get_by_text("Every table has finished")).to_be_visible()
    for child in children:
        assert child.page.evaluate("window.neverReloaded")
        shown = re.compile(rf"{child.name}.*\D{scores[child.name]}\s*$", re.DOTALL)
        expect(child.page.locator(".standing", has_text="You")).to_have_text(shown)
        expect(teacher.page.locator(".table-card li", has_text=child.name)).to_have_text(shown)
    assert query(server, "SELECT COUNT(*) FROM tables_storedmove") == query(
        server, "SELECT move_count FROM tables_table"
    )
    # These children know every fact.
    verdicts = query(
        server, "SELECT DISTINCT correct FROM learning_observation WHERE source='claim'"
    )
    assert verdicts == ([] if game == "americana" else [(1,)])


def test_children_with_no_roster_are_admitted_from_the_lobby(server, new_page):
    teacher = first_run(new_page, server, [])
    teacher.open_lobby("capitals")
    wall = teacher.page.context.new_page()
    wall.goto(teacher.class_url + "projector/")
    child = new_page()
    child.goto(f"{server.url}/join/{wall.locator('.join__code').inner_text()}/")
    child.get_by_label("First name").fill("Maya")
    child.locator("[name=last_initial]").fill("r")
    child.keyboard.press("Enter")

    teacher.page.get_by_role("button", name="Admit Maya R.").click()
    child.get_by_role("button", name="Got it!").click()
    child.get_by_role("button", name="Skip").click()

    expect(child.get_by_text("Up next: State Capitals")).to_be_visible()
    expect(wall.locator(".is-in")).to_have_text(["Maya R."])
    teacher.start(present=1)
    expect(child.locator("#seats")).to_contain_text("Maya")
    expect(child.locator(".hand__card")).to_have_count(5)

    wall.goto(teacher.page.url)
    teacher.confirm("Discard this session")
    expect(wall.get_by_text("That page is not on our map")).to_be_visible()
    expect(child.locator("#waiting")).to_be_visible()
    expect(child.get_by_text("Up next")).to_have_count(0)


def test_a_preset_fills_in_the_form_and_a_try_out_uses_it(server, new_page):
    teacher = first_run(new_page, server, NAMES)
    page = teacher.page
    teacher.fill_plan("capitals", preset="published")
    expect(page.get_by_label("Hidden Capitals")).not_to_be_checked()
    expect(page.get_by_label("Clock (minutes)")).to_have_value("")
    expect(page.get_by_label("Word Bank")).to_be_hidden()
    page.get_by_role("button", name="Try it as a student").click()
    expect(page.locator("#hand .card:not(.card--wild)").first).to_have_accessible_name(
        re.compile("Its capital: ")
    )
