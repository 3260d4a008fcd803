"""A child's pages around the board: results, rematches and free play."""
