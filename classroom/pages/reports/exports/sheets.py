"""What the class's and a child's downloads hold."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.learning import answers
from classroom.learning.cells import name_of, tally_cells, tally_header
from classroom.learning.marks import Verdict
from classroom.learning.models import Observation
from classroom.learning.selectors import skills_met
from classroom.learning.wording import skill_heading
from classroom.lessons.activity import activities
from classroom.pages.reports.child_report import child_report
from classroom.pages.reports.class_report import ClassReport, class_report
from classroom.pages.reports.confusions import mix_ups
from classroom.pages.reports.levels import Level
from classroom.pages.reports.trends import weeks
from classroom.people.rosters.models import Enrollment
from classroom.web.ui.spreadsheets import Row, Sheet
from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact


def class_sheets(children: Sequence[Enrollment]) -> list[Sheet]:
    ids = [child.student_id for child in children]
    skills = skills_met(ids) or [Skill.CAPITAL]

    @cache
    def report(skill: Skill) -> ClassReport:
        return class_report(children, skill)

    def by_child() -> Iterator[Row]:
        labels = {level: str(level.label) for level in Level}
        for skill in skills:
            for child, each in report(skill).children.items():
                verdict = _("Yes") if each.needs_help else _("No") if each.answers else ""
                yield [
                    *(name_of(child), skill_heading(skill), verdict, *tally_cells(each.answers)),
                    *each.counts.values(),
                    *(labels[spot.level] for spot in each.spots),
                ]

    def by_state() -> Iterator[Row]:
        for skill in skills:
            for spot in report(skill).spots:
                counts = (spot.knowing.right, spot.shaky, spot.knowing.total)
                yield [spot.state.name, skill_heading(skill), str(spot.level.label), *counts]

    def groups() -> Iterator[Row]:
        for skill in skills:
            for number, group in enumerate(report(skill).groups, 1):
                states = ", ".join(state.name for state in group.states)
                for child in group.children:
                    yield [name_of(child), skill_heading(skill), number, states]

    def confusions() -> Iterator[Row]:
        for skill in skills:
            for each in mix_ups(ids, skill):
                yield [each.belief, skill_heading(skill), each.believers, each.guessers, each.truth]

    child, skill = _("Child"), _("Skill")
    levels = [str(level.label) for level in Level]
    states = [state.name for state in load_atlas().values()]
    knowing = [_("Children who know it"), _("Children unsure"), _("Children with enough evidence")]
    return [
        Sheet(
            "children",
            _("Children"),
            [child, skill, _("Needs help"), *tally_header(), *levels, *states],
            by_child,
        ),
        Sheet("states", _("States"), [_("State"), skill, _("Level"), *knowing], by_state),
        Sheet("groups", _("Small groups"), [child, skill, _("Group"), _("Teach")], groups),
        Sheet(
            "confusions",
            _("Mix-ups"),
            [_("They think"), skill, _("Children"), _("Guessed once"), _("The right fact")],
            confusions,
        ),
        _weeks_sheet(ids, skills),
        answers_sheet(Observation.objects.filter(student__in=ids), children, on_request=True),
    ]


def child_sheets(child: Enrollment) -> list[Sheet]:
    report, name = child_report(child), name_of(child)
    started = report.started or [report.main]

    def by_state() -> Iterator[Row]:
        for each in started:
            for spot in each.spots:
                about = (skill_heading(each.skill), spot.state.name, str(spot.level.label))
                yield [name, *about, *tally_cells(spot.answers)]

    # Graded work comes at the end of a lesson, and first in the workbook.
    latest_first = reversed(activities())
    about = [_("Child"), _("Skill"), _("State"), _("Level")]
    return [
        Sheet("states", _("States"), [*about, *tally_header()], by_state),
        _weeks_sheet([child.student_id], [each.skill for each in started]),
        *(sheet for activity in latest_first for sheet in activity.child_sheets(child)),
        answers_sheet(child.student.observations.all(), [child], on_request=True),
    ]


def answers_sheet(
    observations: QuerySet[Observation], children: Sequence[Enrollment], on_request: bool = False
) -> Sheet:
    def rows() -> Iterator[Row]:
        names = {child.student_id: name_of(child) for child in children}
        # Translating each row anew would take most of the time.
        skill_name, source_title = cache(skill_heading), cache(answers.source_title)
        marks = {verdict: str(verdict.label) for verdict in Verdict}
        truths: dict[tuple[str, str, str], str] = {}
        ordered = answers.as_listed(observations).order_by("student", "observed_at", "pk")
        for each in ordered.iterator():
            if (asked := (each.fact, each.state, each.source)) not in truths:
                truths[asked] = answers.right_fact(each)
            yield [
                *(names[each.student_id], each.observed_at, source_title(each.source)),
                *(skill_name(parse_fact(each.fact)[0]), truths[asked]),
                *(answers.answer_given(each), marks[each.verdict]),
            ]

    header = [_("Child"), _("When"), _("Where"), _("Skill"), _("The right fact"), _("Answer")]
    return Sheet("answers", _("Answers"), [*header, _("Mark")], rows, on_request)


def _weeks_sheet(student_ids: Sequence[int], skills: Sequence[Skill]) -> Sheet:
    def rows() -> Iterator[Row]:
        for skill in skills:
            for week in weeks(student_ids, skill):
                yield [
                    week.monday,
                    skill_heading(skill),
                    week.learned,
                    week.known,
                    *tally_cells(week.answers),
                ]

    header = [
        _("Week of"),
        _("Skill"),
        _("Facts learned per child"),
        _("Facts known per child"),
        *tally_header(),
    ]
    return Sheet("weeks", _("Weeks"), header, rows)
