"""The child's page: waiting, playing and their own scores."""
