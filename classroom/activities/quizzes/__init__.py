"""Quizzes, live or as homework: the questions, each child's answers and the results."""
