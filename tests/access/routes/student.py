from tests.access.routes.who import CHILDREN

ROUTES = {
    "student:cards": CHILDREN,
    "student:character": CHILDREN,
    "student:pick-character": CHILDREN,
}
