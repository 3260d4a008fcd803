from tests.access.routes.who import ANYONE, NOBODY, OWNER, TEACHERS

ROUTES = {
    "accounts:welcome": NOBODY,
    "accounts:sign-in": ANYONE,
    "accounts:sign-out": ANYONE,
    "accounts:settings": {"GET": TEACHERS, "POST": OWNER},
    "accounts:name": TEACHERS,
    "accounts:password": TEACHERS,
    "accounts:new-password": NOBODY,
    # The owner is also the only administrator.
    "accounts:teachers": OWNER,
    "accounts:revoke-invitation": OWNER,
    "accounts:reset-link": OWNER,
    "accounts:change-role": OWNER,
}
