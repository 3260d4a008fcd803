"""How each game looks and reads. A board gets a seat's view and events, never the state."""
