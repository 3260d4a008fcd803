from django.apps import AppConfig
from django.db.backends.signals import connection_created


class ServerConfig(AppConfig):
    name = "classroom.server"

    def ready(self) -> None:
        from classroom.server.celery import app
        from classroom.web.db import journal

        # Celery's current app is per thread. `@shared_task` falls back on the default one.
        app.set_default()
        connection_created.connect(journal.on_connection_created)
