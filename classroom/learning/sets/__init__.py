"""Sets of states: a teacher's own, the one that a class is now studying, and the picker."""
