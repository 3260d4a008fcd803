from tests.access.routes.who import OWNER

ROUTES = {"gradebooks:fill-in": OWNER}
