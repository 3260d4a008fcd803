"""What every page builds on: shared page parts, live streams and prepared queries."""
