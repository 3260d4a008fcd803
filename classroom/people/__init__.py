"""Teachers, classes, children, how they sign in, and their accommodations."""
