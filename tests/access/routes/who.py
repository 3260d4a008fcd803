from tests.access.world import VISITORS

OWNER = ("owner",)
TEACHERS = ("owner", "other teacher")
CHILD = ("child",)
CHILDREN = ("child", "other child")
ANYONE = VISITORS
# These need a token or a cookie that none of the visitors has.
NOBODY = ()
