from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

from classroom.people.accounts.signals import time_zone_changed


class LearningConfig(AppConfig):
    name = "classroom.learning"

    def ready(self) -> None:
        post_migrate.connect(_catch_up, sender=self)
        time_zone_changed.connect(_recount_days)


def _catch_up(**kwargs: Any) -> None:
    """Rebuild estimates made by an older version of the model, once every migration has run.

    A data migration cannot do this, because the model's code needs the latest tables.
    """
    from classroom.learning.services import rebuild_outdated

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        rebuild_outdated()


def _recount_days(**kwargs: Any) -> None:
    """Daily totals and fading go by the school's days, so a new time zone outdates them all."""
    from classroom.learning.replaying import mark_everyone_stale

    mark_everyone_stale()
