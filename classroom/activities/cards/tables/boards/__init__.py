"""What every game's board shares: the `Board` class, the story, and drawing a seat's page."""
