from tests.access.routes.who import ANYONE, NOBODY

ROUTES = {
    "signin:code": ANYONE,
    "signin:language": ANYONE,
    "signin:names": ANYONE,
    "signin:secret": ANYONE,
    "signin:sign-out": ANYONE,
    "signin:waiting": ANYONE,
    "signin:waiting-stream": NOBODY,
    "signin:new-secret": NOBODY,
}
