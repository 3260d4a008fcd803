class ReadError(Exception):
    """Why a list cannot be read. `message` is for the teacher; it may quote the file."""

    def __init__(self, message: str) -> None:
        super().__init__()  # A traceback must show nothing from the file.
        self.message = message
