"""Prepared queries for the busiest requests, and SQLite's checkpoints and long writes.

The ORM takes longer to build a small query than the database takes to run it, so `reads` and
`writes` build each query once. They use Django's internals. Use them only where `python -m
benchmarks.queries` shows a gain, and the ORM everywhere else.
"""
