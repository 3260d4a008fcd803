"""Facts about the United States. Knows nothing of games or students."""
