"""The fifty states and what is true of each."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import MappingProxyType

DATA_DIR = Path(__file__).parent / "data"

# A stored game names the version it was played with, so a released version never changes.
FACTS_VERSION = 1


@dataclass(frozen=True, slots=True)
class State:
    code: str
    name: str
    capital: str
    statehood_order: int
    area_rank: int
    population_rank_1975: int
    population_rank_2020: int
    region: str
    nickname: str
    largest_city: str
    neighbors: tuple[str, ...]
    """Codes of the states it meets on land, along a river or at Four Corners."""
    water_neighbors: tuple[str, ...]
    """Codes of the states it meets only in a lake or the sea."""
    surroundings: tuple[str, ...]
    """Names of the oceans, lakes and countries beside it."""


Atlas = Mapping[str, State]
"""States by postal code, in order of name."""


@cache
def load_atlas(version: int = FACTS_VERSION) -> Atlas:
    borders = list(_rows(version, "borders"))
    surroundings = list(_rows(version, "surroundings"))

    def across(code: str, *kinds: str) -> tuple[str, ...]:
        pairs = ({row["a"], row["b"]} for row in borders if row["kind"] in kinds)
        return tuple(sorted(other for pair in pairs if code in pair for other in pair - {code}))

    states = (
        State(
            code=row["code"],
            name=row["name"],
            capital=row["capital"],
            statehood_order=int(row["statehood_order"]),
            area_rank=int(row["area_rank"]),
            population_rank_1975=int(row["population_rank_1975"]),
            population_rank_2020=int(row["population_rank_2020"]),
            region=row["census_region"],
            nickname=row["nickname"],
            largest_city=row["largest_city"],
            neighbors=across(row["code"], "land", "corner"),
            water_neighbors=across(row["code"], "water"),
            surroundings=tuple(s["name"] for s in surroundings if s["code"] == row["code"]),
        )
        for row in _rows(version, "states")
    )
    return MappingProxyType({state.code: state for state in states})


def _rows(version: int, name: str) -> Iterator[dict[str, str]]:
    path = DATA_DIR / "facts" / str(version) / f"{name}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)
