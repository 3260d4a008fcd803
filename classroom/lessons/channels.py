from classroom.web.live import publish


def lesson_channel(class_id: int) -> str:
    """The teacher's pages and the projector: anything about the lesson changed."""
    return f"lesson:{class_id}"


def waiting_channel(class_id: int) -> str:
    """Children who are not at a table: there may be something new to do."""
    return f"waiting:{class_id}"


def announce_step_change(class_id: int) -> None:
    publish.refresh(lesson_channel(class_id))
    publish.restart(waiting_channel(class_id))
