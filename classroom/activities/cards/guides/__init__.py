"""Learning a game: a guided first hand on the real board, and its rules on one screen."""
