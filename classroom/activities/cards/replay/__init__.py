"""Looking back at one finished game: a child's facts, the step-through and the record."""
