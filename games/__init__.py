"""The card games and their bots. Knows nothing of students."""
