"""A quiz by child and by question. Pages and downloads all take their numbers from here."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from classroom.activities.quizzes import wording
from classroom.activities.quizzes.models import Answer, Attempt, Quiz
from classroom.activities.quizzes.selectors.scores import Gain, Score, Status, status_of
from classroom.learning.counted import counted_children
from classroom.learning.marks import Verdict, verdict_of
from classroom.learning.questions.wording import written_prompt
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.selectors import ever_enrolled
from geography.questions import Question

HARDEST_SHOWN = 3


@dataclass(frozen=True)
class MarkedAnswer:
    answer_id: int
    number: int
    given: str
    """As typed, or the names of what was picked. Empty for "I don't know"."""
    correct: bool
    near_miss: bool
    overruled: bool
    answered_at: datetime
    correct_before: bool | None
    """The mark that this child got for this question last time, if they answered it."""

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.correct, wrong_for_spelling=self.near_miss and not self.overruled)


@dataclass(frozen=True)
class ChildResult:
    enrollment_id: int
    student_id: int
    name: str
    status: Status
    status_label: str
    score: Score
    answers: tuple[MarkedAnswer | None, ...]
    """One for each question, in the quiz's order. None where there is no answer."""
    gain: Gain | None
    make_up_until: datetime | None
    """Set while a make-up is open."""
    is_counted: bool
    """False for a removed child, who is in none of the class's figures."""


@dataclass(frozen=True)
class QuestionResult:
    number: int
    prompt: str
    """Makes sense without the question's picture or choices."""
    key: str
    score: Score
    wrong_answers: tuple[tuple[str, int], ...]
    """What was given and by how many children, commonest first."""
    gain: Gain | None


@dataclass(frozen=True)
class Progress:
    """How far the class has got. It holds no names, so the projector may show it."""

    children: int
    started: int
    finished: int
    answered: int
    length: int

    @property
    def expected(self) -> int:
        """How many answers there will be once everyone who started has finished."""
        return self.started * self.length


@dataclass(frozen=True)
class QuizResults:
    quiz_id: int
    title: str
    given_at: datetime | None
    children: tuple[ChildResult, ...]
    questions: tuple[QuestionResult, ...]
    score: Score
    gain: Gain | None
    progress: Progress

    @property
    def hardest(self) -> list[QuestionResult]:
        """The questions that the most children missed."""
        missed = [question for question in self.questions if question.score.wrong]
        return sorted(missed, key=lambda question: -question.score.wrong)[:HARDEST_SHOWN]


def quiz_results(quiz: Quiz) -> QuizResults:
    """Lists the class as it is now, and any child since removed who took the quiz."""
    questions = [Question.from_dict(stored) for stored in quiz.questions]
    attempts = {attempt.enrollment_id: attempt for attempt in quiz.attempts.defer("paper")}
    answers = _marked_answers(quiz, questions)
    took_it = {child for child, attempt in attempts.items() if attempt.started_at}
    ids = set(counted_children(quiz.school_class).values_list("pk", flat=True))
    children = tuple(
        _child_result(quiz, child, attempts.get(child.pk), answers[child.pk], child.pk in ids)
        for child in ever_enrolled(quiz.school_class).filter(pk__in=ids | took_it)
    )
    counted = [child for child in children if child.is_counted]
    everything = [answer for child in counted for answer in child.answers if answer]
    started = len(took_it & ids)
    finished = sum(child.status is Status.FINISHED for child in counted)
    expected = sum(child.status is not Status.JOINED_LATER for child in counted)
    return QuizResults(
        quiz_id=quiz.pk,
        title=quiz.name,
        given_at=quiz.given_at,
        children=children,
        questions=tuple(
            _question_result(number, question, [a for a in everything if a.number == number])
            for number, question in enumerate(questions, 1)
        ),
        score=_score(everything),
        gain=_gain(everything),
        progress=Progress(expected, started, finished, len(everything), quiz.length),
    )


def progress(quiz: Quiz) -> Progress:
    return quiz_results(quiz).progress


def _marked_answers(quiz: Quiz, questions: list[Question]) -> dict[int, dict[int, MarkedAnswer]]:
    """By enrollment, then by question number."""
    rows = Answer.objects.filter(attempt__quiz__in=[quiz.pk, quiz.previous_id]).values(
        *("pk", "number", "response", "correct", "near_miss", "overruled", "answered_at"),
        *("attempt__quiz", "attempt__enrollment"),
    )
    earlier = {
        (row["attempt__enrollment"], row["number"]): row
        for row in rows
        if row["attempt__quiz"] != quiz.pk
    }
    answers: dict[int, dict[int, MarkedAnswer]] = defaultdict(dict)
    for row in rows:
        if row["attempt__quiz"] != quiz.pk:
            continue
        child, number = row["attempt__enrollment"], row["number"]
        before = earlier.get((child, number))
        # Ignore a make-up of the first quiz that was taken after the second.
        if before and before["answered_at"] > row["answered_at"]:
            before = None
        answers[child][number] = MarkedAnswer(
            answer_id=row["pk"],
            number=number,
            given=_given(
                questions[number - 1], row["response"], row["correct"] != row["overruled"]
            ),
            correct=row["correct"],
            near_miss=row["near_miss"],
            overruled=row["overruled"],
            answered_at=row["answered_at"],
            correct_before=before["correct"] if before else None,
        )
    return answers


def _given(question: Question, response: list[str], marked_right: bool) -> str:
    """With fewer choices, a right answer may name only some of the key's neighbors."""
    given = wording.given(question, response)
    if question.pick_many and marked_right and set(response) != set(question.answers):
        return _("%(answer)s (of those offered)") % {"answer": given}
    return given


def _child_result(
    quiz: Quiz,
    child: Enrollment,
    attempt: Attempt | None,
    answers: dict[int, MarkedAnswer],
    is_counted: bool,
) -> ChildResult:
    status = status_of(quiz, child, attempt)
    return ChildResult(
        enrollment_id=child.pk,
        student_id=child.student_id,
        name=child.display_name,
        status=status,
        status_label=status.label_for(quiz),
        score=_score(list(answers.values())),
        answers=tuple(answers.get(number) for number in range(1, quiz.length + 1)),
        gain=_gain(list(answers.values())),
        make_up_until=attempt.make_up_until if attempt and attempt.is_making_up() else None,
        is_counted=is_counted,
    )


def _question_result(
    number: int, question: Question, answers: list[MarkedAnswer]
) -> QuestionResult:
    wrong = [answer.given for answer in answers if answer.given and not answer.correct]
    spellings = {given.casefold(): given for given in sorted(wrong, reverse=True)}
    counts = Counter(spellings[given.casefold()] for given in wrong)
    return QuestionResult(
        number=number,
        prompt=written_prompt(question),
        key=wording.key(question),
        score=_score(answers),
        wrong_answers=tuple(counts.most_common()),
        gain=_gain(answers),
    )


def _score(answers: list[MarkedAnswer]) -> Score:
    return Score.of(answer.correct for answer in answers)


def _gain(answers: list[MarkedAnswer]) -> Gain | None:
    return Gain.of((a.correct_before, a.correct) for a in answers if a.correct_before is not None)
