"""A child's home page. The activities supply most of what it shows."""
