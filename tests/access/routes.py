"""Who may use each route. A route that is missing here fails the tests."""

from tests.access.world import VISITORS

OWNER = ("owner",)
TEACHERS = ("owner", "other teacher")
CHILD = ("child",)
CHILDREN = ("child", "other child")
ANYONE = VISITORS
# These need a token or a cookie that none of the visitors has.
NOBODY = ()

ROUTES = {
    "healthz": ANYONE,
    "accounts:welcome": NOBODY,
    "accounts:sign-in": ANYONE,
    "accounts:sign-out": ANYONE,
    "accounts:settings": {"GET": TEACHERS, "POST": OWNER},
    "rosters:classes": TEACHERS,
    "rosters:rename-class": OWNER,
    "rosters:cards": OWNER,
    "rosters:students": OWNER,
    "rosters:stream": OWNER,
    "rosters:rename-student": OWNER,
    "rosters:remove-student": OWNER,
    "rosters:restore-student": OWNER,
    "rosters:card": OWNER,
    "rosters:reset-secret": OWNER,
    "rosters:set-open": OWNER,
    "rosters:admit": OWNER,
    "rosters:turn-away": OWNER,
    "signin:code": ANYONE,
    "signin:names": ANYONE,
    "signin:secret": ANYONE,
    "signin:sign-out": ANYONE,
    "signin:waiting": ANYONE,
    "signin:waiting-stream": NOBODY,
    "signin:new-secret": NOBODY,
    "tables:stream": CHILD,
    "tables:move": CHILD,
    "tables:back": CHILD,
    "tables:suggest": CHILD,
    "console:class": OWNER,
    "console:plan": OWNER,
    "console:stream": OWNER,
    "console:projector": OWNER,
    "console:words": OWNER,
    "console:allow-word": OWNER,
    "console:drop-word": OWNER,
    "console:session": OWNER,
    "console:start": OWNER,
    "console:stop": OWNER,
    "console:end": OWNER,
    "console:discard": OWNER,
    "console:try-out": OWNER,
    "desk:home": CHILDREN,
    "desk:stream": CHILDREN,
}
