class RefusedError(Exception):
    """Nothing was changed. The text is for the teacher."""
