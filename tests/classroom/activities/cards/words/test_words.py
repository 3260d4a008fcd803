import pytest
from django.urls import reverse

from classroom.activities.cards.words.models import ClassWord
from tests.factories.lessons import plan_lesson, start_lesson

pytestmark = pytest.mark.django_db


def suggest(lesson, word):
    client = lesson.clients[lesson.children[0].pk]
    return client.post(reverse("tables:suggest", args=[lesson.table.pk]), {"word": word}).text


def act_on(lesson, action):
    args = [lesson.school_class.pk, ClassWord.objects.get().pk]
    return lesson.teacher.post(reverse(f"cards:{action}", args=args))


def test_only_the_teacher_sees_a_suggestion_and_one_click_allows_it():
    lesson, other_class = start_lesson(game="americana"), start_lesson(game="americana")
    assert "SPRINGDALE went to your teacher" in suggest(lesson, "Spring dale")
    assert (
        "SPRINGDALE"
        in lesson.teacher.get(reverse("console:session", args=[lesson.session.pk])).text
    )
    assert "SPRINGDALE" not in lesson.page_of(lesson.children[1])
    assert not lesson.match.view(0).lexicon.get("SPRINGDALE")

    act_on(lesson, "allow-word")
    act_on(lesson, "allow-word")

    assert lesson.match.view(0).lexicon.get("SPRINGDALE")
    assert lesson.table.moves.get().data == {"kind": "allow-word", "word": "SPRINGDALE"}
    assert not other_class.match.view(0).lexicon.get("SPRINGDALE")
    assert ClassWord.objects.get().suggested_by is None


def test_a_dismissed_word_is_forgotten():
    lesson = start_lesson(game="americana")
    suggest(lesson, "Springdale")
    act_on(lesson, "drop-word")
    assert not ClassWord.objects.exists()


def test_a_teachers_word_counts_in_later_games():
    lesson = plan_lesson(game="americana")
    lesson.teacher.post(
        reverse("cards:words", args=[lesson.school_class.pk]), {"word": "Springdale"}
    )
    assert lesson.start().table.setup["added_words"] == ["SPRINGDALE"]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("ox", "at least 3 letters"),
        ("a" * 5000, "at most 24 letters"),
        ("eeeeeee", "does not have the letters"),
        ("Bison", "BISON is already on the list"),
    ],
)
def test_a_word_that_cannot_join_says_why(word, message):
    lesson = start_lesson(game="americana")
    url = reverse("cards:words", args=[lesson.school_class.pk])
    assert message in suggest(lesson, word)
    assert message in lesson.teacher.post(url, {"word": word}).text
    assert not ClassWord.objects.exists()


def test_one_child_cannot_flood_the_teacher():
    lesson = start_lesson(game="americana")
    replies = [suggest(lesson, f"Springdal{letter}") for letter in "abcdfg"]
    assert "has not looked at your other words" in replies[-1]
    assert ClassWord.objects.count() == 5
