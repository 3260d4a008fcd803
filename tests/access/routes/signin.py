from tests.access.routes.who import ANYONE, NOBODY, OWNER

ROUTES = {
    "signin:code": ANYONE,
    "signin:language": ANYONE,
    "signin:names": ANYONE,
    "signin:secret": ANYONE,
    "signin:sign-out": ANYONE,
    "signin:still-me": ANYONE,
    "signin:end-waits": OWNER,
    "signin:waiting": ANYONE,
    "signin:waiting-stream": NOBODY,
    "signin:new-secret": NOBODY,
}
