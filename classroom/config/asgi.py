"""The whole site as an ASGI application. Static files must be collected before this is imported."""

import os
from typing import cast

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from classroom.config.bodies import read_bodies_first
from classroom.config.bridge import TidyHandler
from classroom.config.policy import with_policy
from classroom.config.pools import on_thread_pools
from classroom.live.asgi import Application, hold_streams

BODY_SECONDS = 30

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.config.settings")
django.setup(set_prefix=False)

_django = read_bodies_first(
    on_thread_pools(TidyHandler()),
    max_bytes=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    max_seconds=BODY_SECONDS,
)
_site = ServeStaticASGI(_django, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL)
application = with_policy(hold_streams(cast(Application, _site)))
