"""The reports on a session, a class and a child, and their downloads. They only read."""
