"""Slots let a page show parts from apps that it must not import.

The page marks a place, and may pass values:

    {% load slots %}{% slot "class-map" session=session %}

An app fills the place from its `slots.py`, which is imported at startup:

    @slots.fill("class-map")
    def class_map(session: Session) -> Panel | None:
        return Panel("activities/practice/class_map.html", {"map": class_map_of(session)})

    slots.fill_with_template("student-head", "activities/practice/assets.html")

A slot shows its panels lowest `order` first, and is empty if nothing fills it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar


@dataclass(frozen=True)
class Panel:
    """A part of a page. Its template sees the page's context, with `context` added."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


Filler = Callable[..., Panel | None]
F = TypeVar("F", bound=Filler)

_fillers: dict[str, list[tuple[int, Filler]]] = {}


def fill(slot: str, order: int = 100) -> Callable[[F], F]:
    """The function is called with the slot's values, and returns None to show nothing."""

    def register(filler: F) -> F:
        fillers = _fillers.setdefault(slot, [])
        fillers.append((order, filler))
        fillers.sort(key=lambda entry: entry[0])
        return filler

    return register


def fill_with_template(slot: str, template: str, order: int = 100) -> None:
    """For a part that needs only the page's context and the slot's values."""
    fill(slot, order)(lambda **values: Panel(template, values))


def panels_in(slot: str, **values: Any) -> list[Panel]:
    return [panel for _order, filler in _fillers.get(slot, ()) if (panel := filler(**values))]
