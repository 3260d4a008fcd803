from tests.access.routes.who import ANYONE, NOBODY, OWNER, TEACHERS

ROUTES = {
    "accounts:welcome": NOBODY,
    "accounts:sign-in": ANYONE,
    "accounts:sign-out": ANYONE,
    "accounts:settings": {"GET": TEACHERS, "POST": OWNER},
}
