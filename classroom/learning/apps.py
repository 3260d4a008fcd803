from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class LearningConfig(AppConfig):
    name = "classroom.learning"

    def ready(self) -> None:
        post_migrate.connect(_catch_up, sender=self)


def _catch_up(**kwargs: Any) -> None:
    """Not a data migration: today's model can run only on today's tables."""
    from classroom.learning.services import rebuild_outdated

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        rebuild_outdated()
