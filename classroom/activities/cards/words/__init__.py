"""A class's own Americana words, suggested by children and allowed by the teacher."""
