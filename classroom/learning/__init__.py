"""Observations: every piece of evidence about what a child knows."""
