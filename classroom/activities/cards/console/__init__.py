"""What the teacher's console and the projector show of a game."""
