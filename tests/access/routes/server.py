from tests.access.routes.who import ANYONE

ROUTES = {
    "healthz": ANYONE,
}
