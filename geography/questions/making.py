from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

from geography.answers import real_places
from geography.atlas import load_atlas
from geography.measures import clearly_beats, standing
from geography.questions import tempting
from geography.questions.kinds import Kind, Mode, Question
from geography.questions.tempting import shuffled
from geography.sets import in_atlas_order

MIN_CHOICES, MAX_CHOICES = 2, 6
CLOSEST_RIVALS = 12

_WRONG_STATES = {
    Kind.STATE_OF_CAPITAL: tempting.homes_for_capital,
    Kind.LOCATION: tempting.nearby_states,
    Kind.SILHOUETTE: tempting.similar_shapes,
    Kind.POSTAL: tempting.similar_codes,
}


def make_question(
    kind: Kind,
    code: str,
    mode: Mode,
    seed: str | int,
    confused: Iterable[str] = (),
    choices: int = 4,
    *,
    among: Iterable[str] = (),
) -> Question:
    """A question about the state `code`. Any kind can be asked of any state.

    The same arguments give the same question. `confused` holds this child's earlier wrong answers,
    likeliest first, as city names or postal codes; those that do not suit the question are ignored.
    A comparison always offers two states, and "pick the neighbors" two more than `choices`.
    `among` is the set of states being studied. If it holds `code`, the wrong options come from it
    as far as it goes, so that the answer is not the only familiar name.
    Raises ValueError for an unknown state, or a mode that is not among `kind.modes`.
    """
    kind, mode = Kind(kind), Mode(mode)
    _check(code, choices)
    if mode not in kind.modes:
        raise ValueError(f"A {kind} question cannot be asked in {mode} mode.")
    seed, confused = f"{seed}/{kind}/{code}", tuple(confused)
    studied = _studied(code, among)
    if kind.is_comparison:
        return _comparison(kind, code, seed, confused, studied)
    if kind is Kind.NEIGHBORS:
        return _neighbors(code, seed, confused, choices + 2, studied)
    atlas = load_atlas()
    answer = atlas[code].capital if kind is Kind.CAPITAL else code
    if mode is not Mode.CHOICE:
        return Question(kind, code, mode, (answer,))
    if kind is Kind.CAPITAL:
        mistaken = [atlas[wrong].capital if wrong in atlas else wrong for wrong in confused]
        mistaken = [city for city in mistaken if city in real_places()]
        wrong = tempting.cities(code, seed)
        familiar = {atlas[other].capital for other in studied}
    else:
        homes = {state.capital: state.code for state in atlas.values()}
        mistaken = [c for c in (homes.get(wrong, wrong) for wrong in confused) if c in atlas]
        wrong = _WRONG_STATES[kind](code, seed)
        familiar = studied
    mistaken = _first(familiar, mistaken)
    # Old mistakes leave room for the classic one, such as the largest city.
    wrong = _first(familiar, [*mistaken[: max(choices - 2, 1)], *wrong])
    options = _options([answer, *wrong], choices, seed)
    return Question(kind, code, mode, (answer,), options)


def make_border_question(
    code: str,
    neighbor: str,
    seed: str | int,
    confused: Iterable[str] = (),
    choices: int = 4,
    *,
    among: Iterable[str] = (),
) -> Question:
    """The one-tap form of `Kind.NEIGHBORS`: of the options, only `neighbor` touches `code`.

    The wrong options come from the same side of `among` as `neighbor`, as far as they can.
    """
    _check(code, choices)
    if neighbor not in load_atlas()[code].neighbors:
        raise ValueError(f"{neighbor!r} does not touch {code!r}.")
    seed = f"{seed}/{code}/{neighbor}"
    studied = _studied(code, among)
    alike = studied if neighbor in studied else load_atlas().keys() - studied
    wrong = _first(alike, _not_touching(code, seed, tuple(confused)))
    options = _options([neighbor, *wrong], choices, seed)
    return Question(Kind.NEIGHBORS, code, Mode.CHOICE, (neighbor,), options)


def _check(code: str, choices: int) -> None:
    if code not in load_atlas():
        raise ValueError(f"{code!r} is not the postal code of a state.")
    if not MIN_CHOICES <= choices <= MAX_CHOICES:
        raise ValueError(f"A question has {MIN_CHOICES} to {MAX_CHOICES} choices, not {choices}.")


def _studied(code: str, among: Iterable[str]) -> set[str]:
    """Empty where keeping to the set would not help: it is all fifty, or lacks the state asked."""
    studied = set(in_atlas_order(among))
    return studied if code in studied and len(studied) < len(load_atlas()) else set()


def _first(preferred: Collection[str], options: Iterable[str]) -> list[str]:
    """The preferred options and then the rest, each in the order given."""
    return sorted(options, key=lambda option: option not in preferred)


def _options(best_first: Iterable[str], count: int, seed: str) -> tuple[str, ...]:
    return tuple(shuffled(list(dict.fromkeys(best_first))[:count], f"{seed}/order"))


def _not_touching(code: str, seed: str, confused: Sequence[str]) -> list[str]:
    apart = tempting.near_non_neighbors(code, seed)
    return [*(other for other in confused if other in apart), *apart]


def _neighbors(
    code: str, seed: str, confused: Sequence[str], count: int, studied: set[str]
) -> Question:
    # How many are right varies, so that counting tells nothing.
    most = int(shuffled(map(str, range(count // 3, count - 1)), f"{seed}/count")[0])
    right = _first(studied, shuffled(load_atlas()[code].neighbors, seed))[:most]
    wrong = list(dict.fromkeys(_not_touching(code, seed, confused)))
    right_inside = [other for other in right if other in studied]
    inside = [other for other in wrong if other in studied]
    outside = [other for other in wrong if other not in studied]
    if (right_inside or not right) and len(right_inside) + len(inside) >= count:
        right, wrong = right_inside, inside
    else:
        # The set cannot fill the question, so some wrong options are familiar and some are not.
        wrong = [other for pair in zip_longest(inside, outside) for other in pair if other]
    options = _options([*right, *wrong], count, seed)
    answers = tuple(option for option in options if option in right)
    return Question(Kind.NEIGHBORS, code, Mode.CHOICE, answers, options, pick_many=True)


def _comparison(
    kind: Kind, code: str, seed: str, confused: Sequence[str], studied: set[str]
) -> Question:
    skill = kind.skill
    ranked = sorted(load_atlas(), key=lambda other: standing(skill, other))
    above = [other for other in ranked if clearly_beats(skill, other, code)]
    below = [other for other in reversed(ranked) if clearly_beats(skill, code, other)]
    if not studied.isdisjoint(above + below):
        above = [other for other in above if other in studied]
        below = [other for other in below if other in studied]
    mistaken = [other for other in confused if other in above or other in below]
    rival = (mistaken or shuffled(above[:CLOSEST_RIVALS] + below[:CLOSEST_RIVALS], seed))[0]
    winner = rival if rival in above else code
    return Question(kind, code, Mode.CHOICE, (winner,), _options([code, rival], 2, seed))
