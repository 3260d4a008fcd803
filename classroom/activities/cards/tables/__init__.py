"""Games in play: seats, moves, bots, timers and boards."""
