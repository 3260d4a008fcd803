"""Map challenge: find every state or capital of a set on a blank map, against your own best."""
