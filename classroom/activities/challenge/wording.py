"""What the challenge says to the child."""

from itertools import takewhile

from django.utils.translation import gettext as _

from classroom.activities.challenge.models import Best, Goal, Run
from geography.atlas import load_atlas
from geography.shapes import load_shapes

# The shortest streak that is worth a mention.
STREAK = 3


def clock_face(seconds: int | None) -> str:
    return "" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"


def name_to_find(goal: str, code: str) -> str:
    state = load_atlas()[code]
    return state.capital if goal == Goal.CAPITALS else state.name


def what_was_tapped(goal: str, code: str) -> str:
    state = load_atlas()[code]
    sentence = _("That is %(state)s.")
    if goal == Goal.CAPITALS:
        sentence = _("That is %(city)s, %(state)s.")
    return sentence % {"state": state.name, "city": state.capital}


def praise(run: Run) -> str:
    """For the state that was just found."""
    streak = len(list(takewhile(lambda misses: not misses, reversed(run.results))))
    if streak >= STREAK:
        return _("%(count)s in a row!") % {"count": streak}
    return _("Yes!") if streak else _("You found it!")


def direction_hint(tapped: str, target: str) -> str:
    """Empty from Alaska or Hawaii, which the map does not show where they are."""
    atlas = load_atlas()
    if not atlas[target].neighbors:
        return _("It touches no other state.")
    if not atlas[tapped].neighbors:
        return ""
    if target in atlas[tapped].neighbors:
        return _("So close! It is right next to that one.")
    start, end = load_shapes()[tapped].label, load_shapes()[target].label
    across, down = end.x - start.x, end.y - start.y
    if abs(across) > abs(down):
        return _("Look east, to the right.") if across > 0 else _("Look west, to the left.")
    return _("Look south, lower down.") if down > 0 else _("Look north, higher up.")


def verdict(run: Run, earlier: Best | None) -> tuple[str, bool]:
    """The heading of a finished run, and whether to celebrate it."""
    is_perfect = run.score == run.length
    if not run.is_whole_set:
        return (_("You fixed them all!"), True) if is_perfect else (_("Good practice!"), False)
    if earlier and run.score > earlier.score:
        return _("Perfect!") if is_perfect else _("A new best!"), True
    if earlier and run.score == earlier.score:
        if run.seconds is not None and run.seconds < (earlier.seconds or 0):
            return _("A new best time!"), True
        return _("Perfect!") if is_perfect else _("You tied your best!"), is_perfect
    return _("Perfect!") if is_perfect else _("You filled the map!"), is_perfect
