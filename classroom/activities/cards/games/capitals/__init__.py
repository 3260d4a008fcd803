"""State Capitals: its board, its guided first hand and its styles."""
