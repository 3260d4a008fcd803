"""A lesson: its steps, its clock and who came."""
