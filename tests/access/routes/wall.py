from tests.access.routes.who import ANYONE, NOBODY, OWNER

ROUTES = {
    "console:share-wall": OWNER,
    "console:disconnect-wall": OWNER,
    "console:wall-code": ANYONE,
    "console:wall": NOBODY,
    "console:wall-stream": NOBODY,
}
