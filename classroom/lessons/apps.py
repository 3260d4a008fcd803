from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class LessonsConfig(AppConfig):
    name = "classroom.lessons"
    label = "class_sessions"  # Django's own app has the label "sessions".

    def ready(self) -> None:
        autodiscover_modules("activity")
