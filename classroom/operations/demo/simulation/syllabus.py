"""What the made-up teacher does on each of thirty school days. The plan is model-written."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

from classroom.activities.practice.topics import states_in
from classroom.web.ui.regions import REGIONS
from geography.facts import Skill
from geography.questions import Kind

SCHOOL_DAYS = 30
NORTHEAST, MIDWEST, SOUTH, WEST = (tuple(states_in(region)) for region in REGIONS)
EAST = NORTHEAST + SOUTH
EVERYWHERE = EAST + MIDWEST + WEST
CAPITALS, MAP = (Kind.CAPITAL,), (Kind.LOCATION, Kind.SILHOUETTE)
MIXED = (Kind.CAPITAL, Kind.LOCATION, Kind.NEIGHBORS)


@dataclass(frozen=True, slots=True)
class QuizPlan:
    """Giving the same one twice shows the gain."""

    title: str
    states: tuple[str, ...]
    kinds: tuple[Kind, ...]
    length: int


@dataclass(frozen=True, slots=True)
class Lesson:
    day: int
    states: tuple[str, ...]
    warm_up: Skill
    game: str
    quiz: QuizPlan
    absent: tuple[str, ...] = ()
    leaves_early: str = ""


@dataclass(frozen=True, slots=True)
class Homework:
    day: int
    quiz: QuizPlan
    days_allowed: int = 4


_NORTHEAST = QuizPlan(gettext_noop("Northeast capitals"), NORTHEAST, CAPITALS, 9)
_SOUTH = QuizPlan(gettext_noop("Southern capitals"), SOUTH, CAPITALS, 12)
_MIDWEST = QuizPlan(gettext_noop("Midwest capitals"), MIDWEST, CAPITALS, 12)
_WEST = QuizPlan(gettext_noop("Western capitals"), WEST, CAPITALS, 13)
_EAST_MIXED = QuizPlan(gettext_noop("Around the East"), EAST, MIXED, 9)
_ALL = QuizPlan(gettext_noop("Capitals, coast to coast"), EVERYWHERE, CAPITALS, 15)

PLAN: tuple[Lesson | Homework, ...] = (
    Lesson(0, NORTHEAST, Skill.LOCATION, "capitals", _ALL),
    Lesson(2, NORTHEAST, Skill.CAPITAL, "neighbors", _NORTHEAST, absent=("Kai",)),
    Homework(3, QuizPlan(gettext_noop("The Northeast on the map"), NORTHEAST, MAP, 12)),
    Lesson(6, SOUTH, Skill.LOCATION, "capitals", _SOUTH),
    Lesson(8, SOUTH, Skill.CAPITAL, "neighbors", _EAST_MIXED, leaves_early="Wyatt"),
    Homework(9, QuizPlan(gettext_noop("The South on the map"), SOUTH, MAP, 12)),
    Lesson(12, EAST, Skill.CAPITAL, "neighbors", _SOUTH, absent=("Owen", "Tessa")),
    Lesson(15, MIDWEST, Skill.LOCATION, "capitals", _MIDWEST),
    Lesson(18, MIDWEST, Skill.CAPITAL, "capitals", _MIDWEST, absent=("Sam",)),
    Homework(19, QuizPlan(gettext_noop("The Midwest on the map"), MIDWEST, MAP, 12)),
    Lesson(22, WEST, Skill.LOCATION, "capitals", _WEST, absent=("Sam",)),
    Lesson(25, EAST, Skill.LOCATION, "neighbors", _EAST_MIXED),
    Lesson(27, WEST, Skill.CAPITAL, "capitals", _WEST, absent=("Priya",)),
    Homework(28, QuizPlan(gettext_noop("The West on the map"), WEST, MAP, 12), days_allowed=7),
    Lesson(29, EVERYWHERE, Skill.CAPITAL, "capitals", _ALL, absent=("Sam",), leaves_early="Finn"),
)
