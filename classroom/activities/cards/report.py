"""The card games' parts of the reports and their downloads."""

from collections.abc import Iterator

from django.db.models import Min, Q, Sum
from django.utils.translation import gettext as _

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.models import Result
from classroom.activities.cards.tables.selectors import finished_results
from classroom.learning.models import Observation
from classroom.lessons.models import Step
from classroom.lessons.reporting import Points, ReportSection
from classroom.people.rosters.models import Enrollment
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel
from classroom.web.ui.spreadsheets import Row, Sheet

SHOWN_TO_TEACHER, SHOWN_TO_CHILD = 10, 3


def section(step: Step) -> ReportSection:
    """A child's points are their total over rematches, or their best score if lowest wins."""
    board = BOARDS[step.game_plan.game]
    # A result with no place is low only because the game is not over, or the child missed rounds.
    lowest = Min("score", filter=Q(place__isnull=False))
    results = Result.objects.filter(table__step=step).values_list("enrollment")
    scores = dict(results.annotate(points=lowest if board.lowest_wins else Sum("score")))
    return ReportSection(
        str(board.title),
        Observation.Source.CLAIM,
        hide_if_empty=True,  # Some games make no claims.
        points=Points(str(board.title), scores, board.lowest_wins),
    )


def games_sheet(child: Enrollment) -> Sheet:
    def rows() -> Iterator[Row]:
        for result in finished_results(child):
            board = BOARDS[result.table.game]
            yield [
                *(str(board.title), result.table.finished_at, result.score, result.place),
                *(_("Lowest") if board.lowest_wins else _("Highest"), "; ".join(result.notes)),
            ]

    header = [_("Game"), _("Finished"), _("Points"), _("Place"), _("Winning score"), _("Note")]
    return Sheet("games", _("Games"), header, rows)


@slots.fill("child-report", order=20)
def latest_games(child: Enrollment) -> Panel:
    games = finished_results(child)[:SHOWN_TO_TEACHER]
    return Panel("activities/cards/report/latest_games.html", {"games": games})


@slots.fill("my-map-scores", order=10)
def my_scores(child: Enrollment) -> Panel | None:
    games = finished_results(child)[:SHOWN_TO_CHILD]
    return Panel("activities/cards/report/my_scores.html", {"games": games}) if games else None
