"""The product's settings, with a throwaway data folder and nothing slow."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# The tests empty their database and cache, so they never get a real site's.
os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""

from classroom.config.settings import *  # noqa: F403
from classroom.config.settings import DATABASES, STORAGES

STATESIDE_DATA_DIR = Path(tempfile.mkdtemp(prefix="stateside-tests-"))
atexit.register(shutil.rmtree, STATESIDE_DATA_DIR, ignore_errors=True)

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A file, unlike Django's default for tests, lets threads race as they do in the product.
_database = str(STATESIDE_DATA_DIR / "stateside.sqlite3")
DATABASES = {"default": {**DATABASES["default"], "NAME": _database, "TEST": {"NAME": _database}}}

STATIC_ROOT = STATESIDE_DATA_DIR / "static"
STORAGES = {
    **STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
