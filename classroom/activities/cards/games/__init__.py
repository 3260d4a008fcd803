"""One folder for each card game. Its rules and bots are in the top-level `games` package."""
