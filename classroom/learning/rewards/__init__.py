"""What a child sees of their own progress: levels, collection cards, stars and a character."""
