from django.apps import AppConfig


class ServerConfig(AppConfig):
    name = "classroom.config"

    def ready(self) -> None:
        from classroom.config.celery import app

        # Celery's current app is per thread. `@shared_task` falls back on the default one.
        app.set_default()
