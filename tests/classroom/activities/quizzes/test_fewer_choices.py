import re

from django.urls import reverse

from classroom.activities.quizzes import selectors, services
from classroom.learning.models import Observation
from geography.questions import Kind, Mode
from tests.classroom.activities.quizzes.pages import asked_in, send
from tests.factories.quizzes import QuizFactory, stored_questions, take_quiz
from tests.support.clients import child_client


def set_fewer(child, fewer):
    child.student.fewer_choices = fewer
    child.student.save()


def options_in(page):
    return re.findall(r'name="answer" value="([^"]+)"', page.text)


def sizes(attempt):
    attempt.refresh_from_db()
    return [len(stored["options"]) for _, stored in attempt.paper]


def test_each_answer_counts_the_choices_it_had_as_the_setting_comes_and_goes(room, ava):
    quiz, laptop = QuizFactory(school_class=room), child_client(ava)
    url = reverse("quizzes:take", args=[quiz.pk])
    page, offered = laptop.get(url), []
    # Each change comes while a question is on screen. Only the second is followed by a reload.
    for fewer, reloads in [(False, False), (True, True), (False, False), (True, False)]:
        set_fewer(ava, fewer)
        page = laptop.get(url) if reloads else page
        offered.append(len(options_in(page)))
        page = send(laptop, quiz, asked_in(page), options_in(page)[0])
    assert offered == sizes(quiz.attempts.get()) == [4, 2, 2, 4]
    assert list(Observation.objects.order_by("pk").values_list("choices", flat=True)) == offered


def test_a_reload_shows_the_same_two_and_a_dropped_choice_is_refused(room, ava):
    quiz, laptop = QuizFactory(school_class=room), child_client(ava)
    url = reverse("quizzes:take", args=[quiz.pk])
    four = laptop.get(url)
    set_fewer(ava, True)
    two = options_in(laptop.get(url))
    assert options_in(laptop.get(url)) == two
    dropped = next(option for option in options_in(four) if option not in two)
    assert "not one of the choices" in send(laptop, quiz, asked_in(four), dropped).text
    assert not Observation.objects.exists()


def test_maps_and_neighbors_are_marked_and_reported_by_what_was_offered(room, ava):
    set_fewer(ava, True)
    questions = stored_questions("OH", Kind.LOCATION, Mode.MAP)
    questions += stored_questions("TN MO CO KY", Kind.NEIGHBORS)
    quiz = QuizFactory(school_class=room, questions=questions)
    attempt = take_quiz(quiz, ava, knows=["OH", "TN", "MO", "CO", "KY"])
    assert sorted(sizes(attempt)) == [2, 3, 3, 3, 3]
    assert set(Observation.objects.values_list("correct", "choices")) == {(True, 2)}
    assert selectors.review(attempt).to_remember == []
    results = selectors.quiz_results(quiz)
    pairs = zip(results.questions, results.children[0].answers, strict=True)
    unlike_the_key = [answer.given for question, answer in pairs if answer.given != question.key]
    assert unlike_the_key
    assert all(given.endswith("(of those offered)") for given in unlike_the_key)


def test_a_second_giving_repeats_the_choices_only_while_the_setting_lasts(room, ava):
    set_fewer(ava, True)
    first = QuizFactory(school_class=room)
    before = take_quiz(first, ava)
    same = take_quiz(QuizFactory(school_class=room, previous=first), ava)
    assert {n: set(q["options"]) for n, q in same.paper} == {
        n: set(q["options"]) for n, q in before.paper
    }
    set_fewer(ava, False)
    assert sizes(services.start(QuizFactory(school_class=room, previous=first), ava)) == [4] * 4


def test_the_question_on_screen_gets_its_choices_back(room, ava):
    quiz, laptop = QuizFactory(school_class=room), child_client(ava)
    url = reverse("quizzes:take", args=[quiz.pk])
    four = laptop.get(url)
    set_fewer(ava, True)
    two = laptop.get(url)
    # An open page reloads itself when this header changes.
    assert two["Stateside-Viewer"] != four["Stateside-Viewer"]
    set_fewer(ava, False)
    assert options_in(laptop.get(url)) == options_in(four)


def test_a_map_becomes_a_map_again(room, ava):
    quiz = QuizFactory(school_class=room, questions=stored_questions("OH", Kind.LOCATION, Mode.MAP))
    for fewer, mode in ((True, Mode.CHOICE), (False, Mode.MAP)):
        set_fewer(ava, fewer)
        assert services.start(quiz, ava).question_at(1).mode is mode
