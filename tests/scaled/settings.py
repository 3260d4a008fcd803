"""The tests' settings, with the database that `run` has started.

Updates, tasks and the cache stay in this process, where tests read them at once and turn the clock.
The tests beside this file run those on Redis.
"""

import os

from classroom.config import scaling
from tests.settings import *  # noqa: F403
from tests.settings import MIDDLEWARE

DATABASES = {"default": scaling.database(os.environ["TEST_DATABASE_URL"])}
# For the 28 threads of a race, on a slow computer.
DATABASES["default"]["OPTIONS"]["pool"] |= {"max_size": 40, "timeout": 60}
# A test is one transaction, however long it takes.
del DATABASES["default"]["OPTIONS"]["options"]
MIDDLEWARE = [MIDDLEWARE[0], "classroom.web.ui.errors.UnstorableValueMiddleware", *MIDDLEWARE[1:]]
