"""How an activity takes part in the demo class.

Its `demo.py` has a `Simulator` marked `@register`. An activity without one is left out.
"""

# A hook with no body is a default that does nothing, not a forgotten abstract method.
# ruff: noqa: B027

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import ClassVar, TypeVar

from django.utils.module_loading import autodiscover_modules

from classroom.learning.sets.selectors import Study
from classroom.learning.simulation.children import Child
from classroom.lessons.activity import activities
from classroom.lessons.models import Step
from classroom.people.rosters.models import SchoolClass

SEED = "stateside-demo"
MINUTE = timedelta(minutes=1)

Writing = Callable[[], AbstractContextManager[None]]
"""Opens a transaction. Simulate outside it, so that real lessons are not kept waiting."""


class Aim(Enum):
    """What a lesson is for."""

    PRETEST = auto()
    INTRODUCE = auto()
    REHEARSE = auto()
    FINAL = auto()


@dataclass(frozen=True, slots=True)
class Lesson:
    aim: Aim
    study: Study
    seed: str
    starts_at: datetime
    home_at: datetime
    """When the children get home that day."""
    is_in_last_week: bool
    present: Sequence[Child]
    leaves_early: Child | None


class Simulator(ABC):
    """One is made for each demo class. What children answer goes in `Child.observations`."""

    kind: ClassVar[str]
    """The activity's own."""
    minutes: ClassVar[Mapping[Aim, int]]
    """The lessons in which it has a step, and how long the step runs."""

    def __init__(self, school_class: SchoolClass, writing: Writing) -> None:
        self.school_class, self.writing = school_class, writing

    @abstractmethod
    def hold(self, lesson: Lesson, step: Step, start: datetime, end: datetime) -> None:
        """Store the step's settings, and take the children through it."""

    def after_school(self, lesson: Lesson, children: Sequence[Child]) -> None:
        """Called after every lesson, with the whole class."""

    def store(self, child: Child) -> None:
        """Save rows that point to the child's observations, which now have ids."""


_registry: dict[str, type[Simulator]] = {}

S = TypeVar("S", bound=type[Simulator])


def register(simulator: S) -> S:
    _registry[simulator.kind] = simulator
    return simulator


def simulators() -> list[type[Simulator]]:
    """In the order of a usual lesson."""
    autodiscover_modules("demo")
    return [_registry[each.kind] for each in activities() if each.kind in _registry]
