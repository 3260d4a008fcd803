import csv

import pytest

from geography.atlas import DATA_DIR, FACTS_VERSION, load_atlas

ATLAS = load_atlas()


def test_there_are_fifty_states_in_order_of_name():
    names = [state.name for state in ATLAS.values()]
    assert len(names) == 50
    assert names == sorted(names)
    assert len({state.capital for state in ATLAS.values()}) == 50


def test_a_state_carries_its_facts():
    ohio = ATLAS["OH"]
    assert (ohio.name, ohio.capital, ohio.region) == ("Ohio", "Columbus", "Midwest")
    assert (ohio.statehood_order, ohio.area_rank, ohio.population_rank_1975) == (17, 34, 6)
    assert ohio.neighbors == ("IN", "KY", "MI", "PA", "WV")
    assert set(ohio.surroundings) == {"Canada", "Lake Erie"}


@pytest.mark.parametrize(
    ("rank", "figure", "largest_first"),
    [
        ("statehood_order", "statehood_date", False),
        ("area_rank", "total_area_sq_mi", True),
        ("population_rank_1975", "population_1975", True),
        ("population_rank_2020", "population_2020", True),
    ],
)
def test_ranks_run_from_1_to_50_in_the_order_of_their_figures(rank, figure, largest_first):
    with (DATA_DIR / "facts" / str(FACTS_VERSION) / "states.csv").open(encoding="utf-8") as file:
        figures = {row["code"]: int(row[figure].replace("-", "")) for row in csv.DictReader(file)}
    ordered = sorted(figures, key=figures.get, reverse=largest_first)
    assert [getattr(ATLAS[code], rank) for code in ordered] == list(range(1, 51))


@pytest.mark.parametrize(("kind", "pairs"), [("neighbors", 107), ("water_neighbors", 3)])
def test_borders_are_mutual(kind, pairs):
    borders = {(code, other) for code, state in ATLAS.items() for other in getattr(state, kind)}
    assert borders == {(other, code) for code, other in borders}
    assert len(borders) == 2 * pairs


def test_only_alaska_and_hawaii_have_no_neighbor():
    assert [code for code, state in ATLAS.items() if not state.neighbors] == ["AK", "HI"]


def test_a_corner_counts_as_a_border_and_a_lake_does_not():
    assert "CO" in ATLAS["AZ"].neighbors
    assert ATLAS["MI"].neighbors == ("IN", "OH", "WI")
    assert ATLAS["MI"].water_neighbors == ("IL", "MN")


def test_the_shared_atlas_cannot_be_changed():
    with pytest.raises(TypeError):
        ATLAS["DC"] = ATLAS["MD"]
