def class_channel(class_id: int) -> str:
    """Refreshed when the class's roster, sign-ins or join requests change."""
    return f"class:{class_id}"


def student_channel(enrollment_id: int) -> str:
    """Restarted when the child is signed out, removed, renamed or given a new secret."""
    return f"student:{enrollment_id}"


def join_request_channel(join_request_id: int) -> str:
    """Restarted when the teacher answers."""
    return f"join-request:{join_request_id}"
