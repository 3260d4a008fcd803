from tests.access.routes.who import OWNER

ROUTES = dict.fromkeys(
    ("sets:choose", "sets:stop-reviewing", "sets:new", "sets:edit", "sets:delete"), OWNER
)
