from playwright.sync_api import expect

from tests.journeys.people import Child, first_run


def test_a_first_game_opens_with_its_guide_and_calls_each_child_for_their_turn(server, new_page):
    teacher = first_run(new_page, server, ["Ava Miller", "Ben Okafor"], are_new=True)
    children = [Child(new_page(), teacher, name).arrive() for name in teacher.cards]
    teacher.open_lobby("capitals", table_size=2)
    for child in children:
        expect(child.page.locator("#coach")).to_be_visible()
    teacher.start(present=2)
    for child in children:
        expect(child.page.locator("#guide-check")).to_be_attached()

    ((first,),) = server.query(
        "SELECT display_name FROM tables_table t"
        ' JOIN tables_seat s ON s.table_id = t.id AND s."index" = t.to_act'
        " JOIN rosters_enrollment e ON e.id = s.enrollment_id"
    )
    on_turn, other = sorted(children, key=lambda child: child.name != first)
    other.page.get_by_role("button", name="Skip").click()

    for child in children:
        expect(child.page.locator("#how-to-play")).to_be_visible()
    assert (on_turn.has_turn, other.has_turn, on_turn.seen) == (True, False, 0)
