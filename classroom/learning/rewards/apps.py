from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RewardsConfig(AppConfig):
    name = "classroom.learning.rewards"

    def ready(self) -> None:
        post_migrate.connect(_award_old_answers, sender=self)


def _award_old_answers(**kwargs: Any) -> None:
    """Not a data migration: the learner model can run only on today's tables."""
    from classroom.learning.rewards.services import award_old_answers

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        award_old_answers()
