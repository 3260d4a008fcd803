"""A small activity that only the tests install: each child names a favorite state."""
