"""One guided first hand for each game."""
