from celery import shared_task

from classroom.learning import replaying


@shared_task
def catch_up() -> None:
    """Replay one stale child, then queue this task again, so that bots and timers can run."""
    if waiting := replaying.left_stale():
        replaying.replay_stale(waiting[:1])
    if len(waiting) > 1:
        catch_up.delay()
