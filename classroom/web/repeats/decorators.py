"""Every post gets a receipt unless its view is marked here, so a new form needs nothing added."""

from collections.abc import Callable
from typing import Any, TypeVar

V = TypeVar("V", bound=Callable[..., Any])


def repeatable(view: V) -> V:
    """Let the view run for every post, with no receipt. There are three reasons to do so.

    - A move or an answer names what it replies to, so a repeat is already harmless, and a receipt
      would slow it down.
    - A switch, such as signing in or pausing, must work again after the browser's Back button.
    - An upload's preview stores nothing, and its body must stay unread until the view runs.
    """
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


def is_repeatable(view: Callable[..., Any]) -> bool:
    return getattr(view, "is_repeatable", False)
