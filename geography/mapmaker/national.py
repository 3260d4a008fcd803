# mypy: disable-error-code="import-not-found, import-untyped, no-any-return"
"""The national map: us-atlas's Albers projection, with Alaska and Hawaii inset."""

import shapely
from shapely.ops import polylabel

from geography.atlas import load_atlas
from geography.mapmaker.paths import moved, path_data, project, without_specks
from geography.mapmaker.sources import Geometry, Sources, Topology

SCALE = 1300
# Parallels, meridian, center, scale and offset of each part of d3's geoAlbersUsa.
Part = tuple[tuple[float, float], int, tuple[float, float], float, tuple[float, float]]
LOWER_48: Part = ((29.5, 45.5), -96, (-96.6, 38.7), 1, (0, 0))
INSETS: dict[str, Part] = {
    "AK": ((55, 65), -154, (-156, 58.5), 0.35, (-0.307, 0.201)),
    "HI": ((8, 18), -157, (-160, 19.9), 1, (-0.205, 0.212)),
}
CALLOUTS = {
    "VT": (768, 76),
    "NH": (846, 56),
    "MA": (980, 134),
    "RI": (980, 182),
    "CT": (954, 230),
    "NJ": (946, 278),
    "DE": (936, 326),
    "MD": (912, 374),
    "HI": (385, 585),
}


def draw_national_map(sources: Sources) -> tuple[dict[str, dict[str, object]], list[str]]:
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
    paths = {code: _path(code, outlines[code], 1) for code in load_atlas()}
    places = {
        code: _place(outlines[code], _on_map(sources.capitals[code], INSETS.get(code, LOWER_48)))
        for code in load_atlas()
    }
    for code, center in CALLOUTS.items():
        places[code]["callout"] = center
    true_paths = []
    for code, (outline, capital) in _true_places(sources, outlines["HI"]).items():
        places[code]["true"] = _place(outline, capital)
        true_paths.append(_path(f"{code}-true", outline, 0 if code == "AK" else 1))
    return places, [
        _path("nation", nation, 1),
        _path("abroad", _abroad(sources), 0),
        '<g id="states">',
        *(paths.pop(code) for code in INSETS),
        '<g id="mainland">',
        *paths.values(),
        "</g></g>",
        *true_paths,
    ]


def _path(name: str, shape: Geometry, digits: int) -> str:
    return f'<path id="{name}" d="{path_data(shape, digits)}"/>'


def _place(shape: Geometry, capital: Geometry) -> dict[str, object]:
    left, top, right, bottom = shape.bounds
    return {
        "label": _rounded(*_label_point(shape).coords[0]),
        "box": _rounded(left, top, right - left, bottom - top),
        "capital": _rounded(*capital.coords[0]),
    }


def _true_places(sources: Sources, hawaii: Geometry) -> dict[str, tuple[Geometry, Geometry]]:
    """Alaska and Hawaii, with their capitals, where they really lie."""
    alaska = without_specks(_on_map(sources.states["AK"], LOWER_48), 25).simplify(1.5)
    honolulu, inset = (_on_map(sources.capitals["HI"], part) for part in (LOWER_48, INSETS["HI"]))
    # Hawaii keeps its inset's shape: this far west the projection would tilt and stretch it.
    return {
        "AK": (alaska, _on_map(sources.capitals["AK"], LOWER_48)),
        "HI": (moved(hawaii, 1, honolulu.x - inset.x, honolulu.y - inset.y), honolulu),
    }


def _abroad(sources: Sources) -> Geometry:
    """The land around the nation, tucked under its borders so that no crack shows."""
    land = shapely.union_all(list(sources.countries.values())) & shapely.box(-215, 0, -10, 85)
    land = _on_map(land, LOWER_48)
    nation = _on_map(shapely.union_all(list(sources.states.values())), LOWER_48)
    land = without_specks(land | (land.buffer(4) & nation), 30).buffer(0.8).buffer(-0.8)
    near = land & shapely.box(-60, -80, 1060, 660)
    coarse = without_specks(land.buffer(3).buffer(-3), 500).simplify(4)
    far = coarse - shapely.box(-55, -75, 1055, 655)
    return shapely.union_all([near.simplify(1), far])


def _label_point(shape: Geometry) -> Geometry:
    """The centroid, unless some other spot has far more room around it."""
    mainland = max(shapely.get_parts(shape), key=lambda part: part.area)
    roomiest, centroid = polylabel(mainland, 0.1), mainland.centroid
    room = mainland.boundary.distance
    is_roomy = mainland.contains(centroid) and room(centroid) > 0.75 * room(roomiest)
    return centroid if is_roomy else roomiest


def _on_map(shape: Geometry, part: Part) -> Geometry:
    (south, north), meridian, center, zoom, (dx, dy) = part
    albers = f"+proj=aea +lat_1={south} +lat_2={north} +lon_0={meridian}"
    origin = project(shapely.Point(center), albers)
    centered = moved(project(shape, albers), 1, -origin.x, -origin.y)
    return moved(centered, SCALE * zoom, 487.5 + dx * SCALE, 305 + dy * SCALE)


def _rounded(*values: float) -> list[float]:
    return [round(value, 1) for value in values]
