"""Made in the USA: shed your cards onto a grid of four suits. The lowest total wins."""
