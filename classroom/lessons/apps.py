from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "classroom.lessons"
    label = "class_sessions"  # Django's own app has "sessions".
