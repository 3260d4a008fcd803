"""The card games: tables, seating, guides, replays and printed decks."""
