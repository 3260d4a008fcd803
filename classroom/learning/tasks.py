from celery import shared_task

from classroom.learning import replaying


@shared_task
def catch_up() -> None:
    """Replay one stale child. The rest queue anew, behind any bots and timers that are due."""
    if waiting := replaying.left_stale():
        replaying.replay(waiting[0])
    if len(waiting) > 1:
        catch_up.delay()
