"""The decks on paper, with their rules, for a day without laptops."""
