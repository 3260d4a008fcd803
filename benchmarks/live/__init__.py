"""Real games on the real server, and the same load on boardgame.io. See `__main__`."""
