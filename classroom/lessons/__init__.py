"""Sessions, their steps and attendance, and the protocol that each kind of step follows."""
