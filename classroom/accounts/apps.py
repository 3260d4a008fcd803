from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from classroom.accounts.activity import note_activity


class AccountsConfig(AppConfig):
    name = "classroom.accounts"

    def ready(self) -> None:
        user_logged_in.connect(note_activity)
