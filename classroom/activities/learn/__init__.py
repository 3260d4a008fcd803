"""Learn: short rounds in which a child meets a few states and then recalls them."""
