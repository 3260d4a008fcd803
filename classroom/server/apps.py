from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save


class ServerConfig(AppConfig):
    name = "classroom.server"

    def ready(self) -> None:
        from classroom.operations.privacy import erasures
        from classroom.server.celery import app
        from classroom.web.db import journal

        # Celery's current app is per thread. `@shared_task` falls back on the default one.
        app.set_default()
        connection_created.connect(journal.on_connection_created)
        post_save.connect(erasures.on_teacher_saved, sender=settings.AUTH_USER_MODEL)
