# mypy: disable-error-code="import-not-found, import-untyped, no-any-return"
"""Projects shapes and writes them as short SVG paths."""

import re

import numpy as np
import shapely
from pyproj import Proj

from geography.mapmaker.sources import Geometry


def project(shape: Geometry, definition: str) -> Geometry:
    """Onto a sphere of radius 1, with y growing southward as it does in SVG."""
    projection = Proj(f"{definition} +R=1")
    flat = shapely.transform(shape, lambda xy: np.column_stack(projection(*xy.T)) * (1, -1))
    return shapely.make_valid(flat)


def moved(shape: Geometry, scale: float, dx: float, dy: float) -> Geometry:
    return shapely.transform(shape, lambda xy: xy * scale + (dx, dy))


def without_specks(shape: Geometry, area: float) -> Geometry:
    return shapely.union_all([part for part in shapely.get_parts(shape) if part.area >= area])


def path_data(shape: Geometry, digits: int = 0) -> str:
    commands = []
    for part in shapely.get_parts(shape):
        closed = part.geom_type == "Polygon"
        for line in shapely.get_rings(part) if closed else [part]:
            points = np.round(shapely.get_coordinates(line), digits)
            steps = [step for step in np.diff(points, axis=0) if step.any()]
            if len(steps) >= (3 if closed else 1):
                drawn = _numbers(np.ravel(steps[:-1] if closed else steps), digits)
                commands.append(f"M{_numbers(points[0], digits)}l{drawn}{'z' if closed else ''}")
    return "".join(commands)


def _numbers(values: Geometry, digits: int) -> str:
    text = " ".join(f"{round(value, digits) + 0:g}" for value in values)
    return re.sub(r"(?<!\d)0\.", ".", text).replace(" -", "-")
