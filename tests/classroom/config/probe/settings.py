from classroom.config.settings import *  # noqa: F403
from classroom.config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.classroom.config.probe"]
ROOT_URLCONF = "tests.classroom.config.probe.urls"
