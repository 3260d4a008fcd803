"""A game and an exit quiz for 28 children, with all that goes wrong in a real room.

Three children and the teacher use browsers, and the rest are HTTP clients. Each child notes what
the server acknowledged, and at the end those notes are the truth that everything must equal.
The order of requests differs from run to run, so nothing here depends on it or on the deals.
"""

import pytest
from playwright.sync_api import expect

from tests.journeys.people import Child, first_run
from tests.journeys.whole_lesson import recount
from tests.journeys.whole_lesson.pupils import BrowserPupil, HttpPupil
from tests.journeys.whole_lesson.register import ABSENT, IN_BROWSERS, OVER_HTTP, pupils_of
from tests.journeys.whole_lesson.room import all_at_once, cut_power_during, find_groups

# Low enough that a table can finish.
TARGET = 300
QUIZ_LENGTH = 5


class Lesson:
    def __init__(self, server, new_page):
        self.server, self.new_page = server, new_page
        self.teacher = first_run(new_page, server, [*IN_BROWSERS, *OVER_HTTP, ABSENT])
        rows = pupils_of(server)
        self.ava, self.jose, self.latecomer = (BrowserPupil(*rows[name]) for name in IN_BROWSERS)
        self.clients = [HttpPupil(*rows[name]) for name in OVER_HTTP]
        self.browsers = [self.ava, self.jose]

    @property
    def pupils(self):
        return [*self.browsers, *self.clients]

    def group_of(self, pupil):
        return next(group for group in self.groups if pupil in group.pupils)

    def at_every_table(self, action):
        return all_at_once(action, self.groups, in_browser=lambda group: group.has_browser)

    def plan_all(self):
        plans = all_at_once(lambda group: group.plan_all(), self.groups).values()
        return {pupil: deed for plan in plans for pupil, deed in plan.items()}

    def assert_stored_exactly_once(self):
        assert recount.stored(self.server) == recount.acknowledged(self.pupils)

    def the_teacher_plans(self):
        console = self.teacher.page
        # No hints, since the pupils' own notes count every claim as unaided.
        self.teacher.open_lobby(
            "capitals", target=TARGET, clock_minutes=120, turn_seconds=600, adaptive_hints=False
        )
        self.console_url = console.url
        console.goto(f"{self.teacher.class_url}quizzes/new/?skill=capital")
        for mode in console.locator("[name=modes]").all():
            mode.set_checked(mode.get_attribute("value") == "choice")
        console.get_by_label("How many").fill(str(QUIZ_LENGTH))
        console.get_by_label("Title").fill(recount.QUIZ_TITLE)
        console.get_by_role("button", name="Make the quiz").click()
        expect(console.locator(".step strong")).to_have_count(2)

    def the_class_signs_in(self):
        left_signed_in = Child(self.new_page(), self.teacher, self.jose.name).sign_in().page
        left_signed_in.get_by_role("button", name="Sign out").click()
        expect(left_signed_in.get_by_label("What’s your class code?")).to_be_visible()
        self.ava.sign_in(self.teacher, left_signed_in)
        self.jose.sign_in(self.teacher, self.new_page())
        all_at_once(lambda p: p.sign_in(self.teacher, typos=p in self.clients[:6]), self.clients)

        self.teacher.start(present=27)

        self.groups = find_groups(self.server, self.pupils)
        assert sorted(len(group.pupils) for group in self.groups) == [3, 4, 4, 4, 4, 4, 4]

    def every_table_plays_a_round(self):
        self.at_every_table(lambda group: group.play_a_round())

    def one_arrives_and_one_leaves(self):
        short = min(self.groups, key=lambda group: len(group.pupils))
        self.latecomer.sign_in(self.teacher, self.new_page())
        self.latecomer.catch_up(short.view())
        short.pupils.append(self.latecomer)
        self.browsers.append(self.latecomer)

        group = next(group for group in self.groups if not group.has_browser)
        leaver, console = group.pupils.pop(), self.teacher.page
        console.locator("#tables").get_by_role("link", name=leaver.name).click()
        console.get_by_role("dialog").get_by_role("button", name="Let a bot play").click()
        expect(console.locator("#tables")).to_contain_text("Bot playing")

    def eyes_on_the_teacher(self):
        deeds = self.plan_all()
        self.teacher.page.get_by_role("button", name="Pause").click()
        for pupil in self.browsers:
            expect(pupil.page.locator("#cover:modal")).to_be_visible()

        replies = all_at_once(lambda pupil: pupil.post(deeds[pupil]), deeds)

        assert {reply.status_code for reply in replies.values()} == {423}
        self.assert_stored_exactly_once()
        self.teacher.page.get_by_role("button", name="Resume").click()
        for pupil in self.browsers:
            expect(pupil.page.locator("#cover")).to_be_hidden()
        all_at_once(lambda pupil: pupil.send(deeds[pupil]), deeds)

    def a_battery_dies(self):
        view = self.group_of(self.jose).view()
        self.jose.catch_up(view)
        hand = self.jose.child.hand
        self.jose.page.context.close()

        self.jose.sign_in(self.teacher, self.new_page())

        self.jose.catch_up(view)
        assert self.jose.child.hand == hand

    def the_power_fails(self, deeds, avas_deed):
        cut_power_during(self.server, deeds)
        self.ava.click_in_vain(avas_deed)
        self.server.start()

        # Before anyone sends again, which would hide a loss.
        assert not recount.acknowledged(self.pupils) - recount.stored(self.server)
        # Those who had a reply send again too, as if it had been lost on the way.
        all_at_once(lambda pupil: pupil.send(deeds[pupil]), deeds)
        self.ava.send(avas_deed)
        self.assert_stored_exactly_once()

    def the_power_fails_mid_game(self):
        view = self.group_of(self.ava).play_until(lambda view: view.mover is self.ava)
        self.the_power_fails(self.plan_all(), self.ava.plan_move(view))

    def one_table_finishes_and_plays_again(self):
        group = [group for group in self.groups if not group.has_browser][-1]
        group.play_until(lambda _: group.rematches, side_questions=False)
        self.every_table_plays_a_round()

    def the_quiz_starts(self):
        self.teacher.confirm("End the game now")
        self.teacher.page.get_by_role("button", name="Start the").click()
        for pupil in self.browsers:
            expect(pupil.page.locator(".quiz-track")).to_contain_text("Question 1 of")
        self.report = self.teacher.page.context.new_page()
        self.report.goto(self.console_url + "report/")
        expect(self.report.get_by_text("Live", exact=True)).to_be_visible()

    def the_power_fails_mid_quiz(self):
        deeds = all_at_once(lambda pupil: pupil.plan_quiz_answer(knows=False), self.clients)
        self.the_power_fails(deeds, self.ava.plan_quiz_answer(knows=False))

    def most_finish_the_quiz(self):
        self.slow, self.all_wrong = self.clients[:6], self.clients[-1]

        def work(pupil):
            goal = 2 if pupil in (*self.slow, self.latecomer) else QUIZ_LENGTH
            while recount.tally(pupil.marks, source="quiz")[1] < goal:
                pupil.send(pupil.plan_quiz_answer(pupil is not self.all_wrong and pupil.knows()))

        all_at_once(work, self.pupils, in_browser=lambda pupil: pupil in self.browsers)

    def the_bell_goes_early(self):
        too_late = {pupil: pupil.plan_quiz_answer(knows=True) for pupil in self.slow}

        self.teacher.confirm("End and sign everyone out")

        for pupil in self.browsers:
            expect(pupil.page.get_by_label("What’s your class code?")).to_be_visible()
        for pupil, answer in too_late.items():
            assert pupil.post(answer).headers["HX-Redirect"] == "/"
        for pupil in self.clients:
            assert "What’s your class code?" in pupil.look()

    def the_reports_equal_a_recount(self):
        teacher, pupils, report = self.teacher, self.pupils, self.report
        points = recount.replay_games(teacher, pupils)

        # It has been open since the quiz began.
        expect(report.get_by_text("Live", exact=True)).to_be_hidden()
        recount.check_session_page(report, pupils, points, QUIZ_LENGTH)
        report.reload()
        recount.check_session_page(report, pupils, points, QUIZ_LENGTH)
        expect(report.get_by_text("28 of 29 present")).to_be_visible()
        rows = recount.table_rows(report, "#by-child")
        assert rows["Zoe P. Absent"][:4] == ["\N{EN DASH}", "Absent", "Absent", "Absent"]
        assert rows[self.all_wrong.name][3] == f"0% (0 of {QUIZ_LENGTH})"
        export = report.url + "export.csv"
        recount.check_session_export(teacher, export, pupils, points, QUIZ_LENGTH)

        report.goto(teacher.class_url + "progress/?skill=capital")
        recount.check_class_page(report, pupils)
        recount.check_class_export(teacher, teacher.class_url + "progress/export.csv", pupils)


@pytest.mark.fault(13)
def test_the_whole_lesson(server, new_page):
    lesson = Lesson(server, new_page)
    lesson.the_teacher_plans()
    lesson.the_class_signs_in()
    lesson.every_table_plays_a_round()
    lesson.one_arrives_and_one_leaves()
    lesson.eyes_on_the_teacher()
    lesson.a_battery_dies()
    lesson.every_table_plays_a_round()
    lesson.the_power_fails_mid_game()
    lesson.one_table_finishes_and_plays_again()
    lesson.the_quiz_starts()
    lesson.the_power_fails_mid_quiz()
    lesson.most_finish_the_quiz()
    lesson.the_bell_goes_early()

    assert len(lesson.pupils) == 28
    assert all(pupil.moves for pupil in lesson.pupils)
    lesson.assert_stored_exactly_once()
    lesson.the_reports_equal_a_recount()
