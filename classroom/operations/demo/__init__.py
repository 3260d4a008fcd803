"""A class of made-up children with six weeks of history, for a newcomer to look around in."""
