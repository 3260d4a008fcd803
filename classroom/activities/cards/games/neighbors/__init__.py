"""Build the Country: its board, its guided first hand and its styles."""
