"""Watches that the product holds a class's lock whenever it changes a lesson or a roster."""

import re
from pathlib import Path
from traceback import walk_stack

ROOT = Path(__file__).resolve().parents[2]
PRODUCT, TESTS = str(ROOT / "classroom"), str(ROOT / "tests")

CHANGE = re.compile(
    r'(?:INSERT INTO|UPDATE|DELETE FROM) "((?:class_sessions|seating|words)_\w+'
    r'|quizzes_(?:quiz|attempt|answer)|rosters_enrollment)"'
)
# Making or changing the class's row holds it too.
LOCK = re.compile(
    r'SELECT .* FROM "rosters_schoolclass".* FOR NO KEY UPDATE'
    r'|(?:INSERT INTO|UPDATE) "rosters_schoolclass"'
)


class LockWatch:
    """For `connection.execute_wrapper` on PostgreSQL. It does not tell one class from another."""

    def __init__(self):
        self.unlocked = set()
        self._is_held = False

    def __call__(self, execute, sql, params, many, context):
        # The transaction around a whole test would hold every lock for good.
        blocks = context["connection"].atomic_blocks
        in_transaction = any(not block._from_testcase for block in blocks)
        self._is_held = in_transaction and (self._is_held or bool(LOCK.match(sql)))
        if not self._is_held and (change := CHANGE.match(sql)) and (place := _place_in_product()):
            self.unlocked.add(f"{place} changes {change[1]} without its class's lock")
        return execute(sql, params, many, context)


def _place_in_product():
    """None if a test wrote the row itself, or a migration, which runs before anything is served."""
    for frame, line in walk_stack(None):
        file = frame.f_code.co_filename
        if file.startswith(PRODUCT):
            if Path(file).parent.name == "migrations":
                break
            return f"{Path(file).relative_to(ROOT)}:{line}"
        if file.startswith(TESTS) and file != __file__:
            break
    return None
