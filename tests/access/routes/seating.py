from tests.access.routes.who import OWNER

ROUTES = {
    "seating:class": OWNER,
    "seating:mode": OWNER,
    "seating:drop-pair": OWNER,
    "seating:chart": OWNER,
    "seating:clear-chart": OWNER,
}
