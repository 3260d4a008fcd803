from tests.access.routes.who import OWNER

ROUTES = {"accommodations:class": OWNER}
