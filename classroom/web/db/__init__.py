"""Queries for the paths that run a hundred times a second.

The ORM takes about ten times as long to build a small query as the database takes to run it. These
build each one once. Everywhere else, use the ORM as usual.
"""
