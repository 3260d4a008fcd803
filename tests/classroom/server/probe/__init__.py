"""Extra pages and tasks that let tests see inside the real server."""
