"""A class on the real server, with a quiz to answer and a game to play."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape

from geography.atlas import load_atlas
from tests.support.http_people import PASSWORD, HttpTeacher, moves_offered, query

NAMES = ["Zephyrine Quillfeather", "Bartholomew Okonkwo", "Xiomara Vandersloot"]
QUESTIONS = 20


class LiveLesson:
    def __init__(self, server, **plan):
        self.server = server
        self.teacher = HttpTeacher(server).first_run(NAMES)
        # Midday at this school, so that no dashboard turns to a new day during a test.
        self.teacher.post("/teacher/settings/", time_zone=f"Etc/GMT{datetime.now(UTC).hour - 12:+}")
        self.children = self.teacher.children()
        self.teacher.post(
            self.teacher.class_path + "quizzes/new/",
            delivery="homework",
            due_at=f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}T12:00",
            states=list(load_atlas()),
            kinds="capital",
            modes="choice",
            length=QUESTIONS,
        )
        assert self.count("quizzes_quiz") == 1
        self.quiz_path = "/play/quizzes/1/"
        self.children[0].http.get(self.quiz_path).raise_for_status()
        self.teacher.open_lobby(**({"table_size": len(NAMES), "turn_seconds": ""} | plan))
        for child in self.children:
            child.look()
        self.teacher.start()

    def count(self, table):
        return query(self.server, f"SELECT count(*) FROM {table}")[0][0]

    def child_on_turn(self):
        rows = query(
            self.server,
            "SELECT s.enrollment_id FROM tables_table t"
            ' JOIN tables_seat s ON s.table_id = t.id AND s."index" = t.to_act',
        )
        return next((child for child in self.children if [(child.enrollment_id,)] == rows), None)

    def move(self):
        """The child on turn plays what the page offers."""
        child = self.child_on_turn()
        move = moves_offered(child.look())[0]
        return post_as_page(child, child.move_url, seen=self.count("tables_storedmove"), **move)

    def answer(self):
        """The first child answers the next question."""
        child = self.children[0]
        page = child.http.get(self.quiz_path).text
        asked, answer = (
            re.search(f'name="{name}" value="(.*?)"', page)[1] for name in ("asked", "answer")
        )
        return post_as_page(child, self.quiz_path + "answer/", asked=asked, answer=unescape(answer))

    def dashboards(self):
        """The figures behind the class's, a child's, the session's and the quiz's pages."""
        progress = self.teacher.class_path + "progress/"
        paths = [
            *(f"{progress}export.csv?sheet={sheet}" for sheet in ("children", "states", "answers")),
            f"{progress}{self.children[0].enrollment_id}/export.csv",
            f"{self.teacher.session_path}report/export.csv",
            "/teacher/quizzes/1/export.csv",
        ]
        return {path: self.teacher.http.get(path).raise_for_status().text for path in paths}

    def sign_teacher_in_again(self):
        self.teacher.http.get("/teacher/sign-in/")
        self.teacher.post("/teacher/sign-in/", username="r", password=PASSWORD)


def post_as_page(person, url, **data):
    headers = {"X-CSRFToken": person.http.cookies["stateside_csrf"], "HX-Request": "true"}
    return person.http.post(url, data=data, headers=headers)
