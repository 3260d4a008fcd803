from tests.access.routes.who import CHILDREN, OWNER

ROUTES = {
    "atlas:home": CHILDREN,
    "atlas:look": CHILDREN,
    "atlas:seen": CHILDREN,
    "challenge:home": CHILDREN,
    "challenge:start": CHILDREN,
    "challenge:again": CHILDREN,
    "challenge:play": CHILDREN,
    "challenge:tap": CHILDREN,
    "challenge:plan": OWNER,
}
