"""The fitted numbers. `benchmarks/fit_model.py` writes the file that holds them."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Forgetting(NamedTuple):
    """How a memory's stability, in days, responds to answers."""

    first_right: float
    first_wrong: float
    curve: float
    growth: float
    saturation: float
    lapse_drag: float
    lapse: float
    lapse_keeps: float
    same_day_right: float
    same_day_wrong: float


class Parameters(NamedTuple):
    forgetting: Forgetting
    typical_weights: tuple[float, ...]
    """For `chance.fact_features` alone. They predict an average learner, to compare a child to."""
    weights: tuple[float, ...]
    """For `chance.fact_features`, then `chance.ability_features`."""


@cache
def shipped() -> Parameters:
    data = json.loads(files(__package__).joinpath("parameters.json").read_text("utf-8"))
    return Parameters(
        Forgetting(**data["forgetting"]),
        tuple(data["typical_weights"]),
        tuple(data["weights"]),
    )
