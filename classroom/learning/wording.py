"""Facts, mistakes and skills in words."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.web.ui.regions import REGIONS, region_of
from classroom.web.ui.wording import listed
from geography.atlas import State, load_atlas
from geography.facts import Skill, parse_fact, state_fact
from geography.measures import load_measures, standing


def skill_title(skill: Skill | str) -> str:
    return {
        Skill.CAPITAL: _("Capitals"),
        Skill.LOCATION: _("Locations"),
        Skill.SHAPE: _("Shapes"),
        Skill.BORDER: _("Neighbors"),
        Skill.POSTAL: _("Abbreviations"),
        Skill.STATEHOOD: _("Statehood"),
        Skill.SIZE: _("Size"),
        Skill.POPULATION: _("Population"),
    }[Skill(skill)]


def skill_heading(skill: Skill | str) -> str:
    """A skill's name in downloads, which teachers' spreadsheets rely on."""
    return _("Postal codes") if skill == Skill.POSTAL else skill_title(skill)


def truth_of(fact: str) -> str:
    """The true sentence about a fact."""
    return _truth_of(fact, get_language())


@lru_cache(maxsize=2048)
def _truth_of(fact: str, language: str | None) -> str:
    skill, codes = parse_fact(fact)
    state, *others = (load_atlas()[code] for code in codes)
    if skill is Skill.BORDER:
        return _("%(clause)s.") % {"clause": _border(state, others[0], truly=True)}
    measures = load_measures()[state.code]
    sentence = {
        Skill.CAPITAL: _("%(city)s is the capital of %(state)s."),
        Skill.LOCATION: _("%(state)s is in the %(region)s, next to %(beside)s."),
        Skill.SHAPE: _("The shape of %(state)s fits next to %(beside)s."),
        Skill.POSTAL: _("%(code)s is the abbreviation of %(state)s."),
        Skill.STATEHOOD: _("%(state)s joined in %(year)s, as state number %(order)s."),
        Skill.SIZE: _("%(state)s is number %(area_rank)s in size, at %(area)s square miles."),
        Skill.POPULATION: _("%(state)s is number %(rank)s in people, with %(people)s in 2020."),
    }[skill]
    return sentence % {
        "state": state.name,
        "city": state.capital,
        "code": state.code,
        "region": REGIONS[region_of(state.code)],
        "beside": _landmark(state),
        "year": measures.statehood_year,
        "order": state.statehood_order,
        "area_rank": state.area_rank,
        # Use commas between thousands in every language, as US schools do.
        "area": f"{measures.area_sq_mi:,}",
        "rank": state.population_rank_2020,
        "people": f"{measures.population_2020:,}",
    }


def neighbors_of(code: str) -> str:
    """The true sentence about all of a state's borders."""
    atlas = load_atlas()
    names = {"state": atlas[code].name, "others": state_names(atlas[code].neighbors)}
    if not atlas[code].neighbors:
        return _("%(state)s touches no other state.") % names
    return _("%(state)s touches %(others)s.") % names


def truth_about(skill: Skill, code: str) -> str:
    """The true sentence about one state in one skill."""
    return neighbors_of(code) if skill is Skill.BORDER else truth_of(state_fact(skill, code))


def state_names(codes: Iterable[str]) -> str:
    """Such as "Idaho, Nevada and Utah"."""
    return listed(sorted(load_atlas()[code].name for code in codes))


def confusion_of(fact: str, answer: str) -> str:
    """What a wrong answer says the child believes, to follow "9 think".

    For instance "Chicago is the capital of Illinois", with no full stop. It is "" where the
    answer shows no belief, as when it is blank or is in fact right.
    """
    skill, codes = parse_fact(fact)
    atlas = load_atlas()
    state = atlas[codes[0]]
    if skill is Skill.BORDER:
        return _border(state, atlas[codes[1]], truly=False)
    if answer in ("", state.code, state.capital):
        return ""
    other = atlas.get(answer)
    if skill is Skill.CAPITAL:
        city, home = (state.capital, other) if other else (answer, state)
        return _("%(city)s is the capital of %(state)s") % {"city": city, "state": home.name}
    if other is None:
        return ""
    is_ranking = skill in (Skill.STATEHOOD, Skill.SIZE, Skill.POPULATION)
    if is_ranking and standing(skill, state.code) > standing(skill, other.code):
        state, other = other, state
    clause = {
        Skill.LOCATION: _("%(state)s is where %(other)s is"),
        Skill.SHAPE: _("the shape of %(state)s is %(other)s"),
        Skill.POSTAL: _("%(code)s is the abbreviation of %(state)s"),
        Skill.STATEHOOD: _("%(state)s joined before %(other)s"),
        Skill.SIZE: _("%(state)s is larger than %(other)s"),
        Skill.POPULATION: _("%(state)s has more people than %(other)s"),
    }[skill]
    return clause % {"state": state.name, "other": other.name, "code": other.code}


def _border(state: State, other: State, truly: bool) -> str:
    names = {"state": state.name, "other": other.name}
    if (other.code in state.neighbors) == truly:
        return _("%(state)s touches %(other)s") % names
    return _("%(state)s doesn’t touch %(other)s") % names


def _landmark(state: State) -> str:
    """The neighbor that a child is likeliest to know."""
    neighbors = [load_atlas()[code] for code in state.neighbors]
    if not neighbors:
        return _("Canada") if "Canada" in state.surroundings else _("no other state")
    return min(neighbors, key=lambda neighbor: neighbor.population_rank_2020).name
