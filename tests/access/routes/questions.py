from tests.access.routes.who import CHILD, CHILDREN, OWNER, TEACHERS

ROUTES = {
    "quizzes:list": OWNER,
    "quizzes:new": OWNER,
    "quizzes:results": OWNER,
    "quizzes:results-stream": OWNER,
    "quizzes:answers": OWNER,
    "quizzes:make-up": OWNER,
    "quizzes:overrule": OWNER,
    "quizzes:again": OWNER,
    "quizzes:due": OWNER,
    "quizzes:delete": OWNER,
    "quizzes:take": CHILD,
    "quizzes:answer": CHILD,
    "quizzes:check": CHILD,
    "quizzes:stream": CHILD,
    "practice:home": CHILDREN,
    "practice:question": CHILDREN,
    "practice:side": CHILDREN,
    "practice:try-side": TEACHERS,
}
