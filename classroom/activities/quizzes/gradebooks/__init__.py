"""A school's own gradebook file, returned with a quiz's grades filled in."""
