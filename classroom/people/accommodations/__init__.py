"""What a teacher sets for one child, and what it does to that child's pages."""
