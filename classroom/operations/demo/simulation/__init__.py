"""Made-up children, living through real games and questions."""
