"""Settings, and the server that runs a classroom from one process."""
