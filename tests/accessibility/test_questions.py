"""Each form of question, answered by keyboard alone in a quiz, in practice and off turn."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.activities.practice.models import Drill
from classroom.activities.quizzes.models import Attempt
from classroom.learning.models import Observation
from classroom.learning.questions.figures import spot_of
from classroom.learning.questions.wording import prompt_of
from classroom.people.rosters.models import Student
from geography.questions import Kind, Mode, label_of, make_border_question, make_question
from tests.accessibility.visitor import WAIT_MS
from tests.factories.finished import finish
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, response_to
from tests.journeys.people import scrolls
from tests.support.clients import child_client

FORMS = [make_question(kind, "MA", mode, 1) for kind in Kind for mode in kind.modes]
ONE_TAP_BORDER = make_border_question("MA", "NH", 1)
MOST_ARROWS = 7

# The fewest arrow keys from the map's first spot to each other, found by pressing them.
ROUTES_ON_MAP = """() => {
  const first = document.activeElement;
  const routes = new Map([[first, []]]);
  for (const [from, keys] of routes) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      from.focus();
      from.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const to = document.activeElement;
      to.tabIndex = -1;
      if (!routes.has(to)) routes.set(to, [...keys, key]);
    }
  }
  first.tabIndex = 0;
  first.focus();
  return Object.fromEntries([...routes].map(([spot, keys]) => [spot.dataset.spot, keys]));
}"""


def name_of(question):
    return f"{question.kind} by {'ticks' if question.pick_many else question.mode}"


def has_focus(locator):
    expect(locator).to_be_focused(timeout=WAIT_MS)


def is_asked(page, question):
    """The question is up, and the focus is where a screen reader will read it."""
    role = "textbox" if question.mode is Mode.TYPED else "heading"
    has_focus(page.get_by_role(role, name=prompt_of(question), exact=True))


def answer_by_keyboard(page, question, response):
    keyboard = page.keyboard
    if question.mode is Mode.TYPED:
        keyboard.type(response[0])
    elif question.mode is Mode.MAP:
        keyboard.press("ArrowRight")
        routes = page.evaluate(ROUTES_ON_MAP)
        assert len(routes) == 50
        assert max(map(len, routes.values())) <= MOST_ARROWS
        for key in routes[str(spot_of(response[0]).number)]:
            keyboard.press(key)
    elif question.pick_many:
        for option in question.options:
            keyboard.press("Tab")
            if option in response:
                keyboard.press("Space")
    else:
        row, column = divmod(question.options.index(response[0]), 2)
        for key in ["ArrowDown"] * (1 + row) + ["ArrowRight"] * column:
            keyboard.press(key)
        has_focus(page.get_by_role("button", name=label_of(question, response[0]), exact=True))
    keyboard.press("Enter")


def ask(child, source, question):
    values = {"stored_question": question.to_dict(), "seed": "tests"}
    Drill.objects.update_or_create(student=child.student, source=source, defaults=values)


def is_heard(page, words):
    expect(page.get_by_role("status").and_(page.locator("#said"))).to_contain_text(
        words, timeout=WAIT_MS
    )


def test_a_quiz_with_every_form_of_question(visitor):
    child = EnrollmentFactory()
    questions = [question.to_dict() for question in FORMS]
    quiz = QuizFactory(school_class=child.school_class, questions=questions)
    page = visitor.open(child_client(child), reverse("quizzes:take", args=[quiz.pk]))
    attempt = Attempt.objects.get()
    for position in range(1, quiz.length + 1):
        question = attempt.question_at(position)
        if position > 1:
            is_heard(page, f"Question {position} of {quiz.length} Saved.")
        is_asked(page, question)
        visitor.audit(f"quiz: {name_of(question)}")
        assert not scrolls(page), name_of(question)
        is_missed = question.kind.is_comparison
        answer_by_keyboard(page, question, response_to(question, right=not is_missed))

    done = page.get_by_role("heading", name="Quiz done!")
    has_focus(done)
    expect(done).to_have_accessible_description(f"{quiz.length - 3} of {quiz.length} right")
    visitor.audit("quiz: finished")
    assert not scrolls(page)
    visitor.assert_no_faults()


def test_practice_says_what_came_of_each_answer_and_fits_with_large_text(visitor):
    child = EnrollmentFactory(student__large_text=True, student__timer=Student.Timer.NONE)
    client = child_client(child)
    capital, spelled = FORMS[:2]
    on_map, ticks = (make_question(k, "MA", k.modes[0], 1) for k in (Kind.LOCATION, Kind.NEIGHBORS))
    shape = make_question(Kind.SILHOUETTE, "MA", Mode.TYPED, 1)
    for question, response, heard in (
        (capital, ["Boston"], "Right! Boston is the capital of Massachusetts."),
        (spelled, ["Bostin"], "It is spelled Boston."),
        (on_map, ["CT"], "You picked Connecticut."),
        (ticks, response_to(ticks, right=False), "Not quite. Of these, Massachusetts touches"),
        (shape, ["Ohio"], "Not quite. That is the shape of Massachusetts."),
    ):
        ask(child, Observation.Source.PRACTICE, question)
        page = visitor.open(client, reverse("practice:home"))
        is_asked(page, question)
        visitor.audit(f"practice: {name_of(question)}")
        assert not scrolls(page), name_of(question)
        answer_by_keyboard(page, question, response)
        is_heard(page, heard)
        has_focus(page.get_by_role("button", name="Next question"))
        visitor.audit(f"practice: feedback on {name_of(question)}")
        assert not scrolls(page), heard
        page.keyboard.press("Enter")
        is_asked(page, Drill.objects.get().question)
    visitor.assert_no_faults()


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("capitals", make_question(Kind.LOCATION, "MA", Mode.CHOICE, 1)),
        ("neighbors", ONE_TAP_BORDER),
    ],
    ids=["picture", "words"],
)
def test_a_side_question_waits_for_a_child_with_no_timer(visitor, game, question):
    lesson = start_lesson(2, game=game)
    finish(lesson, most_moves=2)
    child = lesson.children[0]
    Student.objects.update(timer=Student.Timer.NONE)
    ask(child, Observation.Source.SIDE, question)
    page = visitor.open(lesson.clients[child.pk], reverse("student:home"))
    page.get_by_role("heading", name=prompt_of(question)).focus()
    answer_by_keyboard(page, question, response_to(question, right=False))
    is_heard(page, "Not quite.")
    has_focus(page.get_by_role("button", name="Next question"))
    visitor.audit(f"side: feedback on {name_of(question)}")
    page.keyboard.press("Enter")
    is_asked(page, Drill.objects.get().question)
    visitor.assert_no_faults()
