# mypy: disable-error-code="import-not-found, import-untyped, no-any-return"
"""The map on each card: the state north up, as large as the names around it allow."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
import shapely

from geography.atlas import State, load_atlas
from geography.mapmaker import lettering
from geography.mapmaker.lettering import HEIGHT, STAR_RADIUS, WIDTH, Choice
from geography.mapmaker.paths import moved, path_data, project, without_specks
from geography.mapmaker.sources import Geometry, Sources

SILHOUETTE_SIZE = 300
CROWDED = 120  # A plan that costs more than this is worth a wider search.
WINDOW = shapely.box(-2, -2, WIDTH + 2, HEIGHT + 2)
LAND, WATER, SHALLOWS, BORDER = "#f6ebcd", "#bfe0f5", "#8fc3e6", "#c2ad7f"
# Longitude and latitude of a rough outline around each body of water.
WATERS = {
    "Arctic Ocean": shapely.box(-170, 68.5, -135, 76),
    "Atlantic Ocean": shapely.Polygon(
        zip(
            (-80.6, -82, -81, -75.9, -75.3, -74.9, -73.9, -68, -60, -60),
            (24, 30.5, 33, 36, 38.3, 39, 41, 46, 46, 24),
            strict=True,
        )
    ),
    "Gulf of Mexico": shapely.box(-98, 22, -81.7, 30.7),
    "Lake Erie": shapely.box(-83.6, 41.3, -78.8, 42.9) - shapely.box(-84, 42.2, -82.2, 43),
    "Lake Huron": shapely.box(-84.5, 43, -81.2, 46),
    "Lake Michigan": shapely.box(-88.1, 41.5, -84.9, 46.1),
    "Lake Ontario": shapely.box(-80, 43.1, -76, 44.2),
    "Lake Superior": shapely.box(-92.2, 46.4, -84.5, 49),
    "Pacific Ocean": shapely.box(-170, 15, -123.8, 48.4)
    | shapely.box(-124, 28, -117, 40)
    | shapely.box(-158, 50, -136, 60),
}


@dataclass(frozen=True)
class Scene:
    """A state and what lies around it, in the coordinates of its silhouette."""

    outline: Geometry
    capital: Geometry
    other_land: Geometry
    around: dict[str, Geometry]
    """The neighboring states, countries and waters, by name."""


@dataclass(frozen=True)
class Plan:
    cost: float
    view: tuple[float, float, float]
    """The scale and offset from the silhouette to the card's window."""
    labels: list[Choice]


def draw_card_maps(sources: Sources) -> tuple[dict[str, object], list[str]]:
    elements = [_star()]
    layouts: dict[str, object] = {}
    for code, state in load_atlas().items():
        scene = _scene(sources, state)
        alone = _plan(sources, state, scene, {}, 0.9, 0, 0)
        surrounded = _best_plan(sources, state, scene)
        outline = path_data(scene.outline.simplify(0.9))
        elements += [
            f'<path id="{code}" d="{outline}"/>',
            f'<g id="{code}-alone">{_state(code, scene, alone)}</g>',
            f'<g id="{code}-surrounded">{_backdrop(scene, surrounded)}'
            f"{_state(code, scene, surrounded)}</g>",
        ]
        layouts[code] = {
            "size": [round(side) for side in scene.outline.bounds[2:]],
            "alone": _layout(scene, alone),
            "surrounded": _layout(scene, surrounded),
        }
        print(f"Lettered {state.name}", flush=True)
    return layouts, elements


def _scene(sources: Sources, state: State) -> Scene:
    # The far Aleutians would leave Alaska's mainland tiny.
    parts = shapely.get_parts(sources.states[state.code])
    shape = shapely.union_all([part for part in parts if part.bounds[2] > -169])
    center = shape.envelope.centroid
    # Mercator keeps the ruled borders level, but would stretch Alaska.
    kind = "laea" if state.code == "AK" else "merc"
    projection = f"+proj={kind} +lon_0={center.x} +lat_0={center.y}"
    flat = project(shape, projection)
    flat = without_specks(flat, flat.envelope.area / 9000)
    left, top, right, bottom = flat.bounds
    scale = SILHOUETTE_SIZE / max(right - left, bottom - top)
    nearby = shape.envelope.buffer(max(3, shape.envelope.length / 3)).envelope

    def place(geometry: Geometry) -> Geometry:
        near = project(shapely.segmentize(geometry & nearby, 0.5), projection)
        return moved(near, scale, -left * scale, -top * scale)

    others = [land for code, land in sources.states.items() if code != state.code]
    other_land = shapely.union_all([*others, *sources.countries.values()])
    around = {load_atlas()[code].name: sources.states[code] for code in state.neighbors}
    for name in state.surroundings:
        is_water = name in WATERS
        around[name] = WATERS[name] - other_land - shape if is_water else sources.countries[name]
    return Scene(
        outline=moved(flat, scale, -left * scale, -top * scale),
        capital=place(sources.capitals[state.code]),
        other_land=place(other_land).buffer(0.1),
        around={name: place(region) for name, region in around.items()},
    )


def _best_plan(sources: Sources, state: State, scene: Scene) -> Plan:
    shores = {}
    for name, region in scene.around.items():
        if (state.code, name) == ("OH", "Canada"):
            region = region.buffer(-30)  # Aim inland, and leave Lake Erie for its own name.
        gap = region.distance(scene.outline)
        shores[name] = (region & scene.outline.buffer(gap + 5)).simplify(1)
    attempt = partial(_plan, sources, state, scene, shores)
    centered = (attempt(fill, 0, 0) for fill in (0.88, 0.8, 0.72, 0.64, 0.56))
    best = min(centered, key=lambda plan: plan.cost)
    fill = best.view[0] / _full_scale(scene)
    nudges = list(product((fill, fill + 0.05), (-12, 0, 12), (-9, 0, 9)))
    if best.cost > CROWDED:
        nudges += product((fill, fill - 0.08), (-8, 8), (-18, 0, 18))
    best = min((attempt(*nudge) for nudge in nudges), key=lambda plan: plan.cost)
    if not best.labels:
        raise ValueError(f"The names around {state.name} do not fit on its card.")
    return best


def _full_scale(scene: Scene) -> float:
    _, _, width, height = scene.outline.bounds
    return min(WIDTH / width, HEIGHT / height)


def _plan(
    sources: Sources,
    state: State,
    scene: Scene,
    shores: dict[str, Geometry],
    fill: float,
    dx: float,
    dy: float,
) -> Plan:
    _, _, width, height = scene.outline.bounds
    scale = round(fill * _full_scale(scene), 3)
    view = (
        scale,
        round((WIDTH - width * scale) / 2 + dx),
        round((HEIGHT - height * scale) / 2 + dy),
    )
    outline, star = moved(scene.outline, *view), moved(scene.capital, *view)
    covered = outline.simplify(0.4) | star.buffer(STAR_RADIUS - 2)
    if not WINDOW.buffer(-4).contains(covered):
        return Plan(np.inf, view, [])
    to_state = lettering.distance_to(covered)
    # A capital's name belongs on its state, but Honolulu would hide three islands.
    to_home = lettering.distance_to(WINDOW - outline.buffer(3)) if state.code == "HI" else to_state
    choices = [lettering.capital_choices(state.capital, star, to_home, sources.text_width)]
    for name, shore in shores.items():
        region = moved(scene.around[name], *view) & WINDOW
        choices.append(
            lettering.neighbor_choices(
                name, region, moved(shore, *view), to_state, sources.text_width
            )
        )
    cost, labels = lettering.arrange(choices)
    return Plan(cost + 130 * (1 - fill) + (abs(dx) + abs(dy)) / 6, view, labels)


def _layout(scene: Scene, plan: Plan) -> dict[str, object]:
    labels = [[c.name, c.lines, c.x, c.y, c.angle] for c in plan.labels]
    return {"star": _star_point(scene, plan), "capital": labels[0], "around": labels[1:]}


def _star_point(scene: Scene, plan: Plan) -> list[int]:
    return [round(value) for value in moved(scene.capital, *plan.view).coords[0]]


def _state(code: str, scene: Scene, plan: Plan) -> str:
    scale, dx, dy = plan.view
    x, y = _star_point(scene, plan)
    return (
        f'<use href="#{code}" transform="matrix({scale} 0 0 {scale} {dx} {dy})"/>'
        f'<use href="#star" x="{x}" y="{y}"/>'
    )


def _backdrop(scene: Scene, plan: Plan) -> str:
    """Land, water and the neighbors' borders where they lead away from the state."""
    outline = moved(scene.outline, *plan.view)
    other_land = moved(scene.other_land, *plan.view) & WINDOW
    open_water = without_specks((WINDOW - other_land - outline).buffer(-1.2), 12)
    # The water runs on under the state, whose own outline then draws the coast.
    water = ((open_water.buffer(6) & WINDOW) - other_land).buffer(-0.6).buffer(0.6)
    water = without_specks(water, 20)
    regions = [moved(r, *plan.view) for name, r in scene.around.items() if name not in WATERS]
    edges = shapely.union_all([region.buffer(0).boundary for region in regions])
    borders = shapely.GeometryCollection()
    if regions:
        inland = (other_land | outline).buffer(0.5).buffer(-1.5) - outline.buffer(0.4)
        borders = shapely.line_merge(shapely.set_precision(edges & inland, 0.25))
    lines = [line for line in shapely.get_parts(borders) if line.length > 2]
    drawn = [f'<path fill="{LAND}" stroke="none" d="M0 0h{WIDTH}v{HEIGHT}H0z"/>']
    if lines:
        data = path_data(shapely.MultiLineString(lines).simplify(0.8))
        drawn.append(f'<path fill="none" stroke="{BORDER}" stroke-width=".7" d="{data}"/>')
    if not water.is_empty:
        data = path_data(water.simplify(0.7))
        drawn.append(
            f'<path fill="{WATER}" fill-rule="evenodd" stroke="{SHALLOWS}" stroke-width="1" '
            f'd="{data}"/>'
        )
    return "".join(drawn)


def _star() -> str:
    angles = np.radians(np.arange(10) * 36)
    radii = np.tile([STAR_RADIUS + 0.5, 3.3], 5)
    star = shapely.Polygon(np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)]))
    return (
        '<path id="star" fill="#f2b632" stroke="#14264a" stroke-width="1" '
        f'stroke-linejoin="round" d="{path_data(star, 1)}"/>'
    )
