"""The made-up teacher's thirty school days: a pretest, and then a region a week. Model-written."""

from dataclasses import dataclass

from classroom.learning.simulation.simulator import Aim
from geography.sets import ALL

SCHOOL_DAYS = 30


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    aim: Aim
    set_key: str
    absent: tuple[str, ...] = ()
    leaves_early: str = ""


PLAN = (
    Day(2, Aim.PRETEST, ALL),
    Day(5, Aim.INTRODUCE, "northeast"),
    Day(8, Aim.REHEARSE, "northeast", absent=("Kai",)),
    Day(10, Aim.INTRODUCE, "southeast", absent=("Owen", "Tessa"), leaves_early="Wyatt"),
    Day(15, Aim.INTRODUCE, "midwest"),
    Day(18, Aim.REHEARSE, "midwest", absent=("Sam",)),
    Day(20, Aim.INTRODUCE, "southwest"),
    Day(25, Aim.INTRODUCE, "west", absent=("Sam",)),
    Day(28, Aim.REHEARSE, "west", absent=("Priya",)),
    Day(29, Aim.FINAL, "west", absent=("Sam",), leaves_early="Finn"),
)
