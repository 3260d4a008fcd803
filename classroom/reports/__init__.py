"""Read-only results."""
