"""How a child signs in: a class code, a name and three pictures."""
