"""What a session's and a quiz's downloads hold."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from classroom.learning.models import Observation
from classroom.quizzes.models import Quiz
from classroom.quizzes.selectors.results import quiz_results
from classroom.quizzes.selectors.scores import Gain, Score
from classroom.reports.exports.files import Cell, Row, Sheet
from classroom.reports.exports.sheets import answers_sheet, name_of, tally_cells, tally_header
from classroom.reports.figures import Tally
from classroom.reports.session_report import session_report
from classroom.reports.wording import source_title
from classroom.rosters.selectors import ever_enrolled
from classroom.sessions.models import Session


def session_sheets(session: Session) -> list[Sheet]:
    report = session_report(session)
    header = [_("Child"), _("Attendance"), *tally_header(), _("Not counted")]
    for column in report.columns:
        title = f"{column.step.position}. {column.activity}, {source_title(column.source)}"
        header += [f"{title}: {part}" for part in (_("Right"), _("Answered"), _("Note"))]
    points, best = _("Points in %(game)s"), _("Best score in %(game)s (lowest wins)")
    header += [(best if g.lowest_wins else points) % {"game": g.title} for g in report.games]

    def by_child() -> Iterator[Row]:
        for row in report.children:
            cells: list[Cell] = [name_of(row.enrollment), row.attendance]
            cells += [*tally_cells(row.answers), row.uncounted or None]
            for entry in row.entries:
                cells += [*tally_cells(entry.answers)[:2], entry.note]
            yield [*cells, *row.points]

    def by_fact() -> Iterator[Row]:
        for row in report.facts:
            yield [row.truth, *tally_cells(row.answers), row.children, row.belief]

    facts = [_("The right fact"), *tally_header(), _("Children who missed it"), _("Usual mistake")]
    children = [row.enrollment for row in report.children]
    observations = Observation.objects.filter(
        step__session=session, student__in=[child.student_id for child in children]
    )
    return [
        Sheet("children", _("Children"), header, by_child),
        Sheet("questions", _("Questions"), facts, by_fact),
        answers_sheet(observations, children),
    ]


def quiz_sheets(quiz: Quiz) -> list[Sheet]:
    results = quiz_results(quiz)
    names = {child.pk: name_of(child) for child in ever_enrolled(quiz.school_class)}
    gain = [_("Right before"), _("Right now"), _("Answered both times")] if results.gain else []

    def by_child() -> Iterator[Row]:
        for child in results.children:
            yield [
                *(names[child.enrollment_id], child.status_label, *_score(child.score)),
                *(quiz.length, *_gain(child.gain)[: len(gain)]),
                *(int(answer.correct) if answer else None for answer in child.answers),
            ]

    def by_question() -> Iterator[Row]:
        for each in results.questions:
            wrong = "; ".join(f"{given} ({count})" for given, count in each.wrong_answers)
            scores = [*_score(each.score), *_gain(each.gain)[: len(gain)]]
            yield [each.number, each.prompt, each.key, *scores, wrong]

    def answers() -> Iterator[Row]:
        for child in results.children:
            for question, answer in zip(results.questions, child.answers, strict=True):
                if answer:
                    note = _("Near miss") if answer.near_miss else ""
                    yield [
                        *(names[child.enrollment_id], answer.answered_at, question.prompt),
                        *(answer.given, _("Right") if answer.correct else _("Wrong")),
                        _("Marked by the teacher") if answer.overruled else note,
                    ]

    prompts = [f"{question.number}. {question.prompt}" for question in results.questions]
    child = [_("Child"), _("Status"), *tally_header(), _("Questions"), *gain, *prompts]
    question = [_("Number"), _("Question"), _("Right answer"), *tally_header(), *gain]
    answer = [_("Child"), _("When"), _("Question"), _("Answer"), _("Mark"), _("Note")]
    return [
        Sheet("children", _("Children"), child, by_child),
        Sheet("questions", _("Questions"), [*question, _("Wrong answers")], by_question),
        Sheet("answers", _("Answers"), answer, answers),
    ]


def _score(score: Score) -> list[Cell]:
    return tally_cells(Tally.of(score))


def _gain(gain: Gain | None) -> list[Cell]:
    return [gain.before.right, gain.after.right, gain.after.answered] if gain else [None] * 3
