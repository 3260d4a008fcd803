import csv
from typing import Any

from django.core.management.base import BaseCommand

from geography.atlas import State, load_atlas
from geography.hooks import load_hooks


class Command(BaseCommand):
    help = "Print the 50 state cards as CSV."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        rows = [_row(state) for state in load_atlas().values()]
        writer = csv.DictWriter(self.stdout, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _row(state: State) -> dict[str, str | int]:
    return {
        "code": state.code,
        "name": state.name,
        "capital": state.capital,
        "statehood_order": state.statehood_order,
        "area_rank": state.area_rank,
        "population_rank_1975": state.population_rank_1975,
        "neighbors": " ".join(state.neighbors),
        "water_neighbors": " ".join(state.water_neighbors),
        "population_rank_2020": state.population_rank_2020,
        "region": state.region,
        "nickname": state.nickname,
        "largest_city": state.largest_city,
        "surroundings": "; ".join(state.surroundings),
        "hook": load_hooks()[state.code].sentence(),
    }
