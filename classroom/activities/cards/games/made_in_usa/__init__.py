"""Made in the USA: its board, its guided first hand and its styles."""
