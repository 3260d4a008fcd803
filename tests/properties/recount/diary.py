"""What each child did, and plain counts of it. Nothing here comes from the product."""

from dataclasses import dataclass, field
from fractions import Fraction


@dataclass
class Entry:
    """One question, answered as the driver meant to: right or wrong."""

    child: object
    kind: str
    right: bool
    in_session: bool = True
    quiz: object = None
    number: int = 0
    misspelled: bool = False

    @property
    def mark(self):
        return "Right" if self.right else "Misspelled" if self.misspelled else "Wrong"


@dataclass
class Diary:
    entries: list = field(default_factory=list)
    points: dict = field(default_factory=dict)
    """By child, and then by table."""
    removed: list = field(default_factory=list)

    def where(self, **wanted):
        return [e for e in self.entries if all(getattr(e, k) == v for k, v in wanted.items())]

    def of_class(self, **wanted):
        return [entry for entry in self.where(**wanted) if entry.child not in self.removed]


def counts(entries):
    return sum(entry.right for entry in entries), len(entries)


def percent(entries):
    right, total = counts(entries)
    return int(Fraction(100 * right, total) + Fraction(1, 2)) if total >= 5 else None


def share(entries):
    """As a page shows it."""
    count = "{} of {}".format(*counts(entries))
    return count if percent(entries) is None else f"{percent(entries)}% ({count})"


def cells(entries):
    """As a CSV file has it: right, answered and percent."""
    figures = (*counts(entries), percent(entries)) if entries else (None, None, None)
    return tuple("" if figure is None else str(figure) for figure in figures)
