"""Rebuilds the sprites and the data behind `geography.shapes`. The site never imports it."""
