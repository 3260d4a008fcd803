"""A lesson over HTTP that touches each kind of file that an installation must carry."""

import csv
import html
import io
import json
import re
from urllib.parse import urljoin, urlsplit

from openpyxl import load_workbook
from pypdf import PdfReader

from games.registry import GAMES
from tests.classroom.server.helpers import eventually
from tests.journeys.whole_lesson.deciding import choose_answer, find
from tests.support.http_people import HttpChild, HttpTeacher, moves_offered

NAMES = ["Ava Miller", "José Núñez"]
QUIZ_LENGTH = 3
# Low, so that the game is short.
TARGET = 300
PATIENCE_SECONDS = 180
IN_A_PAGE = re.compile(r"""/static/[^"'\s<>#?)&]+""")
IN_A_STYLE_OR_SCRIPT = re.compile(
    r"""(?:\burl\(["']?|\b(?:from|import)\s*\(?\s*["'](?=\.))(?!data:|#)([^"')#]+\.\w+)"""
)


class Lesson:
    def __init__(self, server):
        self.server = server
        self.static_files = set()

    def run(self):
        self.the_teacher_makes_a_class()
        self.the_children_sign_in()
        for game in GAMES:
            self.a_board_draws(game)
        self.a_game_is_played_to_its_end()
        self.the_class_takes_a_quiz()
        self.the_report_shows_it()
        self.the_decks_print()
        self.every_linked_page_opens()
        self.every_static_file_is_served()

    def read(self, person, url):
        reply = person.http.get(url).raise_for_status()
        self.static_files.update(IN_A_PAGE.findall(reply.text))
        if url == "/play/":
            reply = person.past_the_guide(reply).raise_for_status()
            self.static_files.update(IN_A_PAGE.findall(reply.text))
        return reply.text

    def press(self, button):
        """A button of the console, which names the step that it means."""
        step = find(r'name="step" value="(\d+)"', self.read(self.teacher, self.session))
        self.teacher.post(f"{self.session}{button}/", step=step).raise_for_status()

    @property
    def session(self):
        return self.teacher.session_path

    def the_teacher_makes_a_class(self):
        self.teacher = HttpTeacher(self.server)
        self.read(self.teacher, self.server.welcome_url)
        self.teacher.first_run(NAMES)

    def the_children_sign_in(self):
        cards = self.read(self.teacher, self.teacher.class_path + "cards/")
        code, self.children = find('class="class-code">(.*?)<', cards), []
        links = self.read(HttpChild(self.server, code, None, None), f"/join/{code}/")
        for name in NAMES:
            first = name.split()[0]
            card = find(f"<h3>{name}</h3>(.*?)</article>", cards)
            number = find(rf'href="/join/{code}/(\d+)/"(?:(?!</a>).)*{first}', links)
            child = HttpChild(self.server, code, number, "".join(re.findall(r"<b>(\d)</b>", card)))
            self.read(child, f"/join/{code}/{number}/")
            self.children.append(child)
        self.ava, self.jose = self.children
        row = f"child-{self.jose.enrollment_id}"
        spanish = {f"{row}-language": "es", f"{row}-timer": "usual"}
        self.teacher.post(self.teacher.class_path + "accommodations/", **spanish)
        for child in self.children:
            child.sign_in()

    def start_game(self, game, **fields):
        self.teacher.open_lobby(game=game, **fields)
        for child in self.children:
            self.read(child, "/play/")
        self.press("start")

    def a_board_draws(self, game):
        self.start_game(game)
        for child, turn in [
            (self.ava, "Your turn!|’s turn"),
            (self.jose, "¡Tu turno!|tiene el turno"),
        ]:
            page = self.read(child, "/play/")
            assert re.search(turn, page)
            assert f"board--{game}" in page
            assert 'id="hand"' in page
            assert "<h" in self.read(child, f"/games/{game}/rules/")
        self.press("stop")

    def a_game_is_played_to_its_end(self):
        self.start_game("capitals", target=TARGET)
        stream = find('data-stream="(.*?)"', self.read(self.ava, "/play/"))
        assert "fragments" in (name for name, _ in self.ava.events(stream))

        eventually(lambda: {*map(self.play, self.children)} == {True}, PATIENCE_SECONDS)

        assert "Final scores" in self.read(self.ava, "/play/")
        table = stream.split("/")[2]
        record = json.loads(self.read(self.teacher, f"/teacher/tables/{table}/record.json"))
        assert record["moves"]

    def play(self, child):
        """Take a turn if it is theirs. True once the game is over."""
        page = self.read(child, "/play/")
        if "turn--mine" in page:
            url, seen = find('data-move-url="(.*?)"', page), find(r'data-seen="(\d+)"', page)
            child.post_in_page(url, seen=seen, **moves_offered(page)[0]).raise_for_status()
        return 'class="standings' in page

    def the_class_takes_a_quiz(self):
        quiz = {"states": ["OH", "TX", "UT"], "kinds": "capital", "modes": "choice"}
        self.teacher.post(
            self.teacher.class_path + "quizzes/new/", delivery="live", length=QUIZ_LENGTH, **quiz
        ).raise_for_status()
        self.press("start")
        assert f"Pregunta 1 de {QUIZ_LENGTH}" in self.read(self.jose, "/play/")
        for number in range(QUIZ_LENGTH):
            answer = choose_answer(self.read(self.ava, "/play/"), "quiz", knows=number > 0)
            self.ava.post_in_page(answer.url, **answer.fields).raise_for_status()
        self.teacher.post(self.session + "end/").raise_for_status()

    def the_report_shows_it(self):
        report = self.session + "report/"
        assert f"{QUIZ_LENGTH - 1} of {QUIZ_LENGTH}" in self.read(self.teacher, report)
        rows = csv.reader(io.StringIO(self.read(self.teacher, report + "export.csv")))
        assert any("Núñez" in cell for row in rows for cell in row)
        book = load_workbook(io.BytesIO(self.download(report + "export.xlsx")))
        assert any("Núñez" in str(cell) for row in book.worksheets[0].values for cell in row)

    def download(self, url):
        return self.teacher.http.get(url).raise_for_status().content

    def the_decks_print(self):
        links = re.findall(r'href="([^"]*\.pdf[^"]*)"', self.read(self.teacher, "/teacher/print/"))
        assert len(set(links)) >= 2
        for link in set(links):
            assert len(PdfReader(io.BytesIO(self.download(html.unescape(link)))).pages) > 1

    def every_linked_page_opens(self):
        """Two clicks deep, from each person's first page."""
        for person, pages in [
            (self.teacher, ["/teacher/", self.teacher.class_path]),
            (self.jose, ["/play/"]),
        ]:
            opened = set()
            for _ in range(3):
                opened.update(pages)
                text = "".join(self.read(person, page) for page in pages)
                links = re.findall(r'<a [^>]*href="(/(?:teacher|play|practice)/[^"?#.]*)"', text)
                pages = sorted(set(links) - opened)
            assert len(opened) > 2

    def every_static_file_is_served(self):
        """With those that style sheets and scripts name in turn."""
        unread = list(self.static_files)
        while unread:
            url = unread.pop()
            reply = self.ava.http.get(url).raise_for_status()
            assert reply.content, url
            if url.endswith((".css", ".js")):
                assert re.match("text/(css|javascript)", reply.headers["Content-Type"]), url
                for name in IN_A_STYLE_OR_SCRIPT.findall(reply.text):
                    if (path := urlsplit(urljoin(url, name)).path) not in self.static_files:
                        self.static_files.add(path)
                        unread.append(path)
        kinds = {url.rpartition(".")[2] for url in self.static_files}
        assert kinds >= {"css", "js", "svg", "woff2"}
