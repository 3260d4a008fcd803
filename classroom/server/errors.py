class StartupError(Exception):
    """Stateside cannot start. The message tells the person at the keyboard what to change."""
