"""The learner model: pure functions of answers and times, with no Django and no clock."""
