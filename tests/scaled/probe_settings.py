from tests.support.seeded import *  # noqa: F403

ROOT_URLCONF = "tests.scaled.probe"
