"""Match-Em: its board, its guided first hand and its styles."""
