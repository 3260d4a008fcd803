from tests.access.routes.who import ANYONE, CHILD, CHILDREN, TEACHERS

ROUTES = {
    "printing:index": TEACHERS,
    "printing:states": TEACHERS,
    "printing:states-pdf": TEACHERS,
    "printing:usa": TEACHERS,
    "printing:usa-pdf": TEACHERS,
    "guides:learn": CHILDREN,
    "guides:check": CHILDREN,
    "guides:done": CHILDREN,
    "guides:show": TEACHERS,
    "guides:rules": ANYONE,
    "guides:table-rules": CHILD,
}
