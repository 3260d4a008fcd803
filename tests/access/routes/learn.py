from tests.access.routes.who import CHILDREN, OWNER

ROUTES = {
    "hooks:list": OWNER,
    "hooks:edit": OWNER,
    "hooks:restore": OWNER,
    "learn:home": CHILDREN,
    "learn:turn": CHILDREN,
    "learn:plan": OWNER,
    "learn:present": OWNER,
    "learn:show": OWNER,
}
