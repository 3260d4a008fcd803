# mypy: disable-error-code="import-not-found, import-untyped, no-any-return"
"""The national map: us-atlas's Albers projection, with Alaska and Hawaii inset."""

import shapely
from shapely.ops import polylabel

from geography.atlas import load_atlas
from geography.mapmaker.paths import moved, path_data, project, without_specks
from geography.mapmaker.sources import Geometry, Sources, Topology

SCALE = 1300
# Parallels, meridian, center, scale and offset of each part of d3's geoAlbersUsa.
LOWER_48 = ((29.5, 45.5), -96, (-96.6, 38.7), 1, (0, 0))
INSETS = {
    "AK": ((55, 65), -154, (-156, 58.5), 0.35, (-0.307, 0.201)),
    "HI": ((8, 18), -157, (-160, 19.9), 1, (-0.205, 0.212)),
}
CALLOUTS = {
    "VT": (806, 52),
    "NH": (878, 22),
    "MA": (980, 150),
    "RI": (980, 200),
    "CT": (966, 250),
    "NJ": (932, 300),
    "DE": (932, 350),
    "MD": (918, 400),
    "HI": (385, 585),
}


def draw_national_map(sources: Sources) -> tuple[dict[str, object], list[str]]:
    file = sources.packages / "us-atlas/states-albers-10m.json"
    outlines = Topology(file, tolerance=0.4, degrees=False).states()
    # The far Aleutians lie left of the map's edge.
    outlines = {
        code: shapely.union_all(
            [part for part in shapely.get_parts(shape) if part.area > 2 and part.bounds[0] > 4]
        )
        for code, shape in outlines.items()
    }
    nation = without_specks(shapely.union_all(list(outlines.values())), 2)
    elements = [f'<path id="nation" d="{path_data(nation, 1)}"/>', '<g id="states">']
    places: dict[str, object] = {}
    for code in load_atlas():
        shape = outlines[code]
        elements.append(f'<path id="{code}" d="{path_data(shape, 1)}"/>')
        left, top, right, bottom = shape.bounds
        places[code] = {
            "label": _rounded(*_label_point(shape).coords[0]),
            "box": _rounded(left, top, right - left, bottom - top),
            "capital": _rounded(*_on_map(code, sources.capitals[code]).coords[0]),
            "callout": CALLOUTS.get(code),
        }
    return places, [*elements, "</g>"]


def _label_point(shape: Geometry) -> Geometry:
    """The centroid, unless some other spot has far more room around it."""
    mainland = max(shapely.get_parts(shape), key=lambda part: part.area)
    roomiest, centroid = polylabel(mainland, 0.1), mainland.centroid
    room = mainland.boundary.distance
    is_roomy = mainland.contains(centroid) and room(centroid) > 0.75 * room(roomiest)
    return centroid if is_roomy else roomiest


def _on_map(code: str, point: Geometry) -> Geometry:
    (south, north), meridian, center, zoom, (dx, dy) = INSETS.get(code, LOWER_48)
    albers = f"+proj=aea +lat_1={south} +lat_2={north} +lon_0={meridian}"
    origin = project(shapely.Point(center), albers)
    centered = moved(project(point, albers), 1, -origin.x, -origin.y)
    return moved(centered, SCALE * zoom, 487.5 + dx * SCALE, 305 + dy * SCALE)


def _rounded(*values: float) -> list[float]:
    return [round(value, 1) for value in values]
