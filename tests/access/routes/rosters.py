from tests.access.routes.who import OWNER, TEACHERS

ROUTES = {
    "rosters:classes": TEACHERS,
    "rosters:rename-class": OWNER,
    "rosters:cards": OWNER,
    "rosters:students": OWNER,
    "rosters:import": OWNER,
    "rosters:add-listed": OWNER,
    "rosters:export": OWNER,
    "rosters:stream": OWNER,
    "rosters:rename-student": OWNER,
    "rosters:remove-student": OWNER,
    "rosters:restore-student": OWNER,
    "rosters:card": OWNER,
    "rosters:reset-secret": OWNER,
    "rosters:set-open": OWNER,
    "rosters:admit": OWNER,
    "rosters:turn-away": OWNER,
}
