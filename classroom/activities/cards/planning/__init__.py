"""Setting up a game as a step of a lesson, and trying it out."""
