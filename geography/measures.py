"""The figures behind the rankings, and which states differ enough to be compared fairly."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from geography.atlas import DATA_DIR, FACTS_VERSION
from geography.facts import Skill

FAIR_YEARS = 10
FAIR_RATIO = 1.3
# Rounded land areas of the states that are more than a tenth water. A state only counts as
# clearly larger if it is also larger without its lakes and bays.
LAND_SQ_MI = {
    "AK": 570_600, "CT": 4_800, "DE": 1_900, "FL": 53_600, "HI": 6_400, "LA": 43_200,
    "MA": 7_800, "MD": 9_700, "ME": 30_800, "MI": 56_500, "NJ": 7_400, "NY": 47_100,
    "RI": 1_000, "WI": 54_200,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Measures:
    statehood_year: int
    statehood_order: int
    area_sq_mi: int
    population_2020: int


@cache
def load_measures() -> Mapping[str, Measures]:
    path = DATA_DIR / "facts" / str(FACTS_VERSION) / "states.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return {
            row["code"]: Measures(
                int(row["statehood_date"][:4]),
                int(row["statehood_order"]),
                int(row["total_area_sq_mi"]),
                int(row["population_2020"]),
            )
            for row in csv.DictReader(file)
        }


def standing(skill: Skill, code: str) -> int:
    """Higher for the state that joined earlier, is larger or has more people."""
    measures = load_measures()[code]
    return {
        Skill.STATEHOOD: -measures.statehood_order,
        Skill.SIZE: measures.area_sq_mi,
        Skill.POPULATION: measures.population_2020,
    }[skill]


def clearly_beats(skill: Skill, code: str, other: str) -> bool:
    if skill is Skill.STATEHOOD:
        measures = load_measures()
        return measures[other].statehood_year - measures[code].statehood_year >= FAIR_YEARS
    ours, theirs = standing(skill, code), standing(skill, other)
    if skill is Skill.SIZE and LAND_SQ_MI.get(code, ours) <= theirs:
        return False
    return ours >= theirs * FAIR_RATIO
