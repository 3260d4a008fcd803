from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from classroom.people.accounts.activity import note_activity


class AccountsConfig(AppConfig):
    name = "classroom.people.accounts"

    def ready(self) -> None:
        user_logged_in.connect(note_activity)
