from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_save


class DemoConfig(AppConfig):
    name = "classroom.operations.demo"

    def ready(self) -> None:
        # Signals, because the apps that save teachers and classes may not import this one.
        post_save.connect(_give_demo_to_first_teacher, sender=settings.AUTH_USER_MODEL)
        pre_save.connect(_keep_simulated_in_name, sender="rosters.SchoolClass")


def _give_demo_to_first_teacher(instance: Any, created: bool, raw: bool, **kwargs: Any) -> None:
    from classroom.operations.demo.services import hand_over_waiting_demo

    if created and not raw:
        hand_over_waiting_demo(instance)


def _keep_simulated_in_name(instance: Any, **kwargs: Any) -> None:
    from classroom.operations.demo.services import marked_name

    if instance.is_simulated:
        instance.name = marked_name(instance.name)
