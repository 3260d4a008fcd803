from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "classroom.sessions"
    label = "class_sessions"  # Django's own app has "sessions".
