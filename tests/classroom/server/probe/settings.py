from classroom.config.settings import *  # noqa: F403
from classroom.config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.classroom.server.probe"]
ROOT_URLCONF = "tests.classroom.server.probe.urls"
